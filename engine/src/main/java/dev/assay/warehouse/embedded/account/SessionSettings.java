package dev.assay.warehouse.embedded.account;

import dev.assay.sql.Body.Command;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Subquery;
import dev.assay.sql.Expression.Tuple;
import dev.assay.sql.Name;
import dev.assay.sql.Parser;
import dev.assay.sql.Statement;
import dev.assay.sql.Token;
import dev.assay.sql.snowflake.query.Lines;
import dev.assay.sql.snowflake.query.Translated;
import dev.assay.sql.snowflake.value.Caveat;
import dev.assay.sql.snowflake.value.Kind;
import dev.assay.sql.snowflake.value.Refusal;
import dev.assay.sql.snowflake.value.SessionState;
import dev.assay.sql.snowflake.value.SqlType;
import dev.assay.sql.snowflake.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What USE, SET and ALTER SESSION change. */
final class SessionSettings {
    private final Map<String, String> accountParameters;
    private final Map<String, Value> variables = new HashMap<>();
    private SessionState own;

    SessionSettings(Map<String, String> accountParameters, String database, String schema) {
        this.accountParameters = accountParameters;
        this.own = new SessionState(database, schema, Map.of(), EnumSet.noneOf(Caveat.class));
    }

    /** The session's own choices over the account's. */
    SessionState state() {
        if (accountParameters.isEmpty()) {
            return own;
        }
        Map<String, String> parameters = new HashMap<>(accountParameters);
        parameters.putAll(own.parameters());
        return new SessionState(own.database(), own.schema(), parameters, own.caveats());
    }

    Map<String, Value> variables() {
        return variables;
    }

    void giveNullsForErrors(boolean wanted) {
        own = own.with(SessionState.NULLS_FOR_ERRORS, wanted ? "TRUE" : null);
    }

    void use(String database, String schema) {
        own = own.using(database, schema);
    }

    /** The statement with each variable that holds a string written out, so that IDENTIFIER can take one. */
    Statement withVariables(Statement statement) {
        if (variables.isEmpty()) {
            return statement;
        }
        List<Token> tokens = new ArrayList<>();
        for (Token token : statement.tokens()) {
            Value value = token.kind() == Token.Kind.VARIABLE ? variables.get(token.value()) : null;
            String text = value != null && value.is(Kind.VARCHAR) ? value.constant() : null;
            tokens.add(text == null ? token : new Token(Token.Kind.STRING, text, token.span()));
        }
        return statement.withTokens(tokens);
    }

    void apply(Command command, Parser parser, AccountTranslation translation) {
        switch (command.verb()) {
            case "USE" -> use(command, parser);
            case "SET" -> set(parser, translation);
            case "UNSET" -> parser.oneOrMoreIdentifiers().forEach(variables::remove);
            default -> alter(parser);
        }
    }

    private void use(Command command, Parser tail) {
        String kind = command.kind();
        if (command.targets().isEmpty() && !tail.atEnd() && !kind.equals("DATABASE") && !kind.equals("SCHEMA")) {
            return;
        }
        if (command.targets().isEmpty()) {
            throw tail.expected("a name");
        }
        Name name = command.targets().get(0);
        if (!kind.equals("DATABASE") && !kind.equals("SCHEMA")) {
            own = own.with(kind, name.last());
        } else if (!name.qualifier().isEmpty()) {
            use(name.parts().get(0), name.last());
        } else if (kind.equals("SCHEMA")) {
            use(own.database(), name.last());
        } else {
            use(name.last(), "PUBLIC");
        }
    }

    private void alter(Parser parser) {
        parser.expect("ALTER");
        boolean wholeAccount = parser.next().is("ACCOUNT");
        boolean unset = parser.accept("UNSET");
        if (!unset) {
            parser.expect("SET");
        }
        do {
            String name = parser.identifier();
            String value = null;
            if (!unset) {
                parser.expect("=");
                value = SessionParameters.check(name, parser.next().value());
            }
            if (!wholeAccount) {
                own = own.with(name, value);
            } else if (value == null) {
                accountParameters.remove(name);
            } else {
                accountParameters.put(name, value);
            }
        } while (parser.accept(",") || !parser.atEnd());
    }

    private void set(Parser parser, AccountTranslation translation) {
        List<String> names = parser.oneOrMoreIdentifiers();
        parser.expect("=");
        Expression written = parser.expression().unwrapped();
        parser.expectEnd();
        List<Value> values = new ArrayList<>();
        String from = "";
        if (written instanceof Subquery subquery) {
            Translated query = translation.query(subquery.query());
            values = query.columns("_q");
            from = " FROM (" + query.sql() + ") AS _q LIMIT 2";
        } else {
            for (Expression item : written instanceof Tuple tuple ? tuple.items() : List.of(written)) {
                values.add(translation.value(item));
            }
        }
        if (values.size() != names.size()) {
            throw new Refusal(names.size() + " variables are given " + values.size() + " values");
        }
        StringJoiner sql = new StringJoiner(", ", "SELECT ", from);
        values.forEach(value -> sql.add("CAST(" + value + " AS VARCHAR)"));
        List<List<@Nullable String>> rows =
                translation.catalog().engine().rows(Lines.layOut(sql.toString(), written.line()));
        if (rows.size() > 1) {
            throw new Refusal("The query that sets a variable gives more than one row");
        }
        for (int index = 0; index < names.size(); index++) {
            String text = rows.isEmpty() ? null : rows.get(0).get(index);
            variables.put(names.get(index), constant(text, values.get(index).type()));
        }
    }

    /** The value that DuckDB wrote as the given text. */
    private static Value constant(@Nullable String text, SqlType type) {
        if (text != null && type.is(Kind.VARCHAR)) {
            return Value.text(text);
        }
        if (text != null && type.is(Kind.NUMBER)) {
            return Value.number(new BigDecimal(text));
        }
        return new Value("CAST(" + (text == null ? "NULL" : Value.quote(text)) + " AS " + type.storage() + ")", type);
    }
}
