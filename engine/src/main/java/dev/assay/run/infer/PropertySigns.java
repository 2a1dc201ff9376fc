package dev.assay.run.infer;

import dev.assay.compile.CompiledSql;
import dev.assay.problem.Location;
import dev.assay.project.Column;
import dev.assay.project.Config;
import dev.assay.project.DataTest;
import dev.assay.project.Dataset;
import dev.assay.project.ModelNode;
import dev.assay.project.Snapshot;
import dev.assay.project.Source;
import dev.assay.run.context.RunContext;
import dev.assay.run.infer.Evidence.Strength;
import dev.assay.run.infer.Restriction.Operator;
import dev.assay.sql.Expression;
import dev.assay.sql.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes what properties files say of columns back to the slots that those come from: types, tests and keys. */
final class PropertySigns {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_$]*|\"[^\"]+\"");

    private final RunContext run;
    private final Shapes shapes;
    private final QueryReader reader;
    private final TestRestrictions restrictions;
    private final Set<String> restated = new HashSet<>();

    PropertySigns(RunContext run, Shapes shapes, QueryReader reader, TestRestrictions restrictions) {
        this.run = run;
        this.shapes = shapes;
        this.reader = reader;
        this.restrictions = restrictions;
    }

    /** The ids of the tests that ask only what generated values are made to obey. */
    Set<String> restated() {
        return restated;
    }

    /** Reads a dataset's described columns, its contract, and the columns that its config names. */
    void read(Dataset dataset) {
        boolean enforced = dataset instanceof ModelNode model && model.hasEnforcedContract();
        for (Column column : dataset.columns()) {
            boolean isQuoted = column.quote()
                    || (dataset instanceof Source
                            && !storedName(column.name()).equals(column.name())
                            && shapeOf(dataset).has(column.name()));
            String name = isQuoted ? run.dialect().quote(column.name()) : column.name();
            ValueFlow flow = NAME.matcher(name).matches() ? flow(dataset, name, column.location()) : ValueFlow.UNKNOWN;
            column.declaredType().ifPresent(type -> type(flow, type, enforced, column.location()));
            column.constraints()
                    .forEach(constraint -> constrain(dataset, constraint.type(), List.of(flow), column.location()));
        }
        if (dataset instanceof ModelNode model) {
            model.constraints()
                    .forEach(constraint -> constrain(
                            dataset,
                            constraint.type(),
                            flows(dataset, constraint.columns(), dataset.location()),
                            dataset.location()));
        }
        if (dataset instanceof Snapshot || (dataset instanceof ModelNode model && model.isIncremental())) {
            Config config = dataset.config();
            constrain(
                    dataset,
                    "primary_key",
                    flows(dataset, config.texts("unique_key"), dataset.location()),
                    dataset.location());
            flows(
                    dataset,
                    config.texts("check_cols").stream()
                            .filter(name -> !name.equals("all"))
                            .toList(),
                    dataset.location());
            for (ValueFlow updated : flows(dataset, config.texts("updated_at"), dataset.location())) {
                TypeSigns.note(updated, Domain.TIMESTAMP, Strength.USE, dataset.location());
                declare(dataset, updated, Restriction.NOT_NULL, dataset.location());
            }
        }
        for (String key : List.of("event_time", "loaded_at_field")) {
            Config holder = dataset instanceof Source source
                            && dataset.config().text(key).isEmpty()
                    ? source.described()
                    : dataset.config();
            flows(dataset, holder.texts(key), dataset.location())
                    .forEach(time -> TypeSigns.note(time, Domain.TIMESTAMP, Strength.CAST, dataset.location()));
        }
    }

    /** Reads a generic test, and tells whether that has shown all the columns that it names. */
    boolean read(DataTest test, DataTest.Generic call, Config arguments, Dataset subject) {
        Location place = test.location();
        String column = arguments.text("column_name").orElse(null);
        List<String> combination = firstGiven(arguments, "column_list", "combination_of_columns", "column_names");
        boolean isTold;
        if (call.name().equals("primary_key") || call.name().equals("unique_key")) {
            List<ValueFlow> key = flows(subject, firstGiven(arguments, "column_names", "column_name"), place);
            isTold = constrain(subject, call.name().replace("unique_key", "unique"), key, place);
        } else if (call.name().equals("foreign_key")) {
            isTold = references(
                    test,
                    subject,
                    firstGiven(arguments, "fk_column_names", "fk_column_name", "column_name"),
                    firstGiven(arguments, "pk_column_names", "pk_column_name", "field"));
        } else if (call.name().contains("unique") && !combination.isEmpty()) {
            isTold = uniqueTogether(subject, flows(subject, combination, place), place);
        } else if (call.name().equals("expression_is_true")) {
            isTold = expression(
                    subject,
                    (column == null ? "" : column + " ")
                            + arguments.text("expression").orElse(""),
                    place);
        } else if (call.name().equals("expect_column_pair_values_A_to_be_greater_than_B")) {
            isTold = expression(
                    subject,
                    arguments.text("column_A").orElse("") + " > "
                            + arguments.text("column_B").orElse(""),
                    place);
        } else if (column == null) {
            return false;
        } else if (call.name().startsWith("relationships")) {
            isTold = reference(
                    test,
                    subject,
                    flow(subject, column, place),
                    arguments.text("field").orElse(""));
        } else {
            ValueFlow flow = flow(subject, column, place);
            List<Restriction> rules = restrictions.of(call.name(), arguments);
            if (rules.isEmpty()) {
                return false;
            }
            isTold = true;
            for (Restriction rule : rules) {
                noteType(flow, rule, place);
                isTold &= declare(subject, flow, rule, place);
            }
        }
        if (isTold) {
            restated.add(test.id());
        }
        return test.config().text("where").isEmpty()
                && arguments.text("row_condition").isEmpty();
    }

    String storedName(String written) {
        return ColumnNames.stored(written, run.dialect());
    }

    private Shape shapeOf(Dataset dataset) {
        return shapes.of(run.relation(dataset)).orElseThrow();
    }

    private List<ValueFlow> flows(Dataset dataset, List<String> expressions, Location place) {
        return expressions.stream()
                .map(expression -> flow(dataset, expression, place))
                .toList();
    }

    /** The value of a column's name, or of other SQL, in a dataset's rows. */
    ValueFlow flow(Dataset dataset, String expression, Location place) {
        if (NAME.matcher(expression).matches()) {
            String name = storedName(expression);
            shapeOf(dataset).require(name, place);
            return shapeOf(dataset).flow(name);
        }
        return select(dataset, expression, place)
                .map(read -> ValueFlow.anyOf(
                        read.shape().known().stream().map(read.shape()::flow).toList()))
                .orElse(ValueFlow.UNKNOWN);
    }

    private Optional<QueryReader.Read> select(Dataset dataset, String items, Location place) {
        return reader.read(
                new CompiledSql(
                        "select " + items + "\nfrom " + run.relation(dataset).sql(), line -> place),
                false);
    }

    /** An enforced contract wants the very type. */
    private static void type(ValueFlow flow, String type, boolean enforced, Location place) {
        Domain domain = Domain.ofType(type);
        if (domain != null) {
            TypeSigns.note(flow, domain, enforced ? Strength.REQUIRED : Strength.CAST, place);
        }
        for (Slot slot : enforced ? flow.unconverted() : List.<Slot>of()) {
            if (slot.type == null && slot.table().isOpen() && domain != null) {
                slot.type = type;
                slot.domain = domain;
            }
        }
        flow.slots().forEach(slot -> slot.rules.addAll(TypeForms.limitsOf(type, place)));
    }

    private static void noteType(ValueFlow flow, Restriction rule, Location place) {
        boolean isPattern = rule.operator() == Operator.MATCHES || rule.operator() == Operator.MATCHES_NONE;
        List<Domain> domains = rule.values().stream()
                .map(value -> isPattern ? Domain.TEXT : Domain.ofText(value))
                .toList();
        if (domains.contains(Domain.TEXT)) {
            TypeSigns.note(flow, Domain.TEXT, isPattern ? Strength.USE : Strength.REQUIRED, place);
        } else {
            domains.forEach(domain -> TypeSigns.note(flow, domain, Strength.CAST, place));
        }
    }

    private boolean constrain(Dataset dataset, String type, List<ValueFlow> columns, Location place) {
        boolean isTold = true;
        if (type.equals("not_null") || type.equals("primary_key")) {
            for (ValueFlow column : columns) {
                isTold &= declare(dataset, column, Restriction.NOT_NULL, place);
            }
        }
        if (type.equals("unique") || type.equals("primary_key")) {
            isTold &= uniqueTogether(dataset, columns, place);
        }
        return isTold;
    }

    private static List<String> firstGiven(Config arguments, String... names) {
        return Stream.of(names)
                .map(arguments::texts)
                .filter(given -> !given.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Several columns are unique together if one of them is, so the likeliest is made so. */
    private boolean uniqueTogether(Dataset dataset, List<ValueFlow> columns, Location place) {
        if (columns.size() == 1) {
            return declare(dataset, columns.get(0), Restriction.UNIQUE, place);
        }
        List<Trace> traces =
                columns.stream().flatMap(column -> column.traces().stream()).toList();
        return uniqueAmong(traces, place) && traces.stream().allMatch(PropertySigns::isStraight);
    }

    private static boolean uniqueAmong(List<Trace> traces, Location place) {
        if (traces.isEmpty() || traces.stream().allMatch(Trace::regrouped)) {
            return false;
        }
        List<Slot> open = traces.stream()
                .map(Trace::slot)
                .filter(slot -> !slot.has(Operator.IN))
                .toList();
        Optional<Slot> chosen = open.stream()
                .filter(slot -> slot.has(Operator.UNIQUE))
                .findFirst()
                .or(() -> open.stream()
                        .filter(slot -> ColumnNames.isIdentifier(slot.name()))
                        .reduce((first, last) -> last))
                .or(() ->
                        open.stream().filter(slot -> slot.mentions().isEmpty()).findFirst());
        chosen.ifPresent(slot -> slot.rules.add(DeclaredRule.limit(Restriction.UNIQUE, place)));
        return chosen.isPresent();
    }

    private boolean expression(Dataset dataset, String condition, Location place) {
        QueryReader.Read read = select(dataset, condition, place).orElse(null);
        if (read == null || !(read.query().body() instanceof Select select)) {
            return false;
        }
        boolean isTold = true;
        for (Expression part : Expression.conjuncts(select.items().get(0).expression())) {
            Sums.read(part, read.tracer(), place);
            List<ValueFlow> sides = read.tracer().flows(part.children());
            Operator operator = part instanceof Expression.Operation operation
                    ? Conditions.COMPARISONS.get(operation.operators().get(0))
                    : null;
            if (operator != null && operator.isBound()) {
                boolean ascending = operator == Operator.LESS || operator == Operator.AT_MOST;
                RowSigns.order(sides.get(ascending ? 0 : 1), sides.get(ascending ? 1 : 0));
            }
            ValueFlow tested = sides.stream()
                    .filter(side -> !side.slots().isEmpty())
                    .findFirst()
                    .orElse(ValueFlow.UNKNOWN);
            Set<RowRequirement.Demand> demands =
                    read.tracer().conditions().of(part, true).demands();
            List<Restriction> rules = demands.stream()
                    .filter(demand -> tested.slots().contains(demand.slot()))
                    .map(RowRequirement.Demand::restriction)
                    .distinct()
                    .toList();
            isTold &= !rules.isEmpty()
                    || (operator != null && operator.isBound() && sides.stream().allMatch(PropertySigns::isStraight));
            for (Restriction rule : rules) {
                isTold &= declare(dataset, tested, rule, place);
            }
            // What a test asks of an array's elements.
            demands.stream()
                    .filter(demand -> rules.isEmpty() && demand.slot().step().kind() == Slot.Step.Kind.ELEMENT)
                    .forEach(demand -> declare(dataset, ValueFlow.of(demand.slot()), demand.restriction(), place));
        }
        return isTold;
    }

    /** A key of several columns is not always met, since each column's other rules come first. */
    private boolean references(DataTest test, Dataset subject, List<String> columns, List<String> fields) {
        boolean isTold = columns.size() == 1 && fields.size() == 1;
        for (int index = 0; index < Math.min(columns.size(), fields.size()); index++) {
            isTold &= reference(test, subject, flow(subject, columns.get(index), test.location()), fields.get(index));
        }
        return isTold;
    }

    private boolean reference(DataTest test, Dataset subject, ValueFlow child, String field) {
        Dataset target = run.project().graph().parents(test).stream()
                .filter(parent -> parent instanceof Dataset && !parent.id().equals(subject.id()))
                .map(Dataset.class::cast)
                .findFirst()
                .orElse(subject);
        ValueFlow parent = flow(target, field, test.location());
        TypeSigns.alike(List.of(child, parent), test.location());
        List<Slot> keys = parent.slots();
        if (keys.isEmpty()) {
            List<String> constants = List.copyOf(parent.constants().keySet());
            return !constants.isEmpty()
                    && declare(subject, child, new Restriction(Operator.IN, constants), test.location());
        }
        Slot key = keys.get(0);
        List<Restriction> rules = key.table().origin() == InferredTable.Origin.DATA
                ? reader.among(key)
                : List.of(new Restriction(Operator.REFERENCES, List.of()));
        child.slots().forEach(slot -> slot.join(key));
        boolean isTold = !rules.isEmpty()
                && isStraight(parent)
                && shapeOf(target).requirement().isEmpty();
        for (Restriction rule : rules) {
            isTold &= declare(
                            subject,
                            child,
                            rule,
                            test.location(),
                            key,
                            shapeOf(target).requirement())
                    && !rule.operator().isBound();
        }
        return isTold;
    }

    /**
     * Has the slots behind a column obey a rule, where the models between them do not see to it themselves. Tells
     * whether nothing is then left for the rule's test to find.
     */
    private boolean declare(Dataset dataset, ValueFlow flow, Restriction rule, Location place) {
        return declare(dataset, flow, rule, place, null, RowRequirement.NONE);
    }

    private boolean declare(
            Dataset dataset,
            ValueFlow flow,
            Restriction rule,
            Location place,
            @Nullable Slot parent,
            RowRequirement filter) {
        // A value that is worked out from one column alone is NULL only where that is.
        boolean hasOneSource = rule.operator() == Operator.NOT_NULL
                && flow.traces().stream().map(Trace::slot).distinct().count() == 1;
        if (rule.operator() == Operator.UNIQUE && flow.slots().isEmpty()) {
            uniqueAmong(flow.traces(), place);
            return false;
        }
        List<Slot> told = new ArrayList<>();
        for (Trace trace : flow.traces()) {
            boolean seenTo = switch (rule.operator()) {
                case UNIQUE -> trace.regrouped();
                case NOT_NULL -> trace.defaulted() || isFiltered(dataset, trace.slot(), Operator.NOT_NULL);
                default -> isFiltered(dataset, trace.slot(), rule.operator());
            };
            if ((trace.keepsValue() || hasOneSource)
                    && !seenTo
                    && trace.slot().table().origin() != InferredTable.Origin.DATA) {
                trace.slot()
                        .rules
                        .add(new DeclaredRule(rule, place, dataset instanceof Source, parent, filter, told.size()));
                told.add(trace.slot());
            } else if (trace.keepsValue() && trace.slot().table().origin() != InferredTable.Origin.DATA) {
                trace.slot().apart |= rule.operator() == Operator.UNIQUE
                        && isUnion(flow)
                        && trace.slot() != flow.traces().get(0).slot();
                besideExclusions(dataset, trace.slot(), rule)
                        .ifPresent(wider -> trace.slot().rules.add(DeclaredRule.limit(wider, place)));
            }
        }
        return !told.isEmpty() && isStraight(flow);
    }

    /** Where a dataset's filters only keep some values out, its source holds those and what the rule allows. */
    private Optional<Restriction> besideExclusions(Dataset dataset, Slot slot, Restriction rule) {
        List<String> allowed = new ArrayList<>(rule.values());
        for (RowRequirement.Demand demand : shapeOf(dataset).requirement().demands()) {
            Restriction filter = demand.restriction();
            if (demand.slot() != slot || filter.values().isEmpty()) {
                continue;
            }
            if (filter.operator() == rule.operator().negated()) {
                allowed.addAll(filter.values());
            } else if (filter.operator() == Operator.NOT_IN) {
                filter.values().forEach(value -> allowed.add(Restriction.ofLike(value)));
            } else {
                return Optional.empty();
            }
        }
        return rule.operator() == Operator.IN || rule.operator() == Operator.MATCHES
                ? Optional.of(new Restriction(rule.operator(), allowed))
                : Optional.empty();
    }

    /** Whether a value comes from columns that no join makes equal. */
    private static boolean isUnion(ValueFlow flow) {
        List<Slot> slots = flow.slots();
        return slots.stream().allMatch(slot -> slots.stream().noneMatch(slot.joined()::contains));
    }

    /** Whether the dataset's own filters choose the slot's values. A join only keeps NULLs out. */
    private boolean isFiltered(Dataset dataset, Slot slot, Operator rule) {
        return shapeOf(dataset).requirement().demands().stream()
                .anyMatch(demand -> demand.slot() == slot
                        && (rule == Operator.NOT_NULL
                                || !demand.restriction().values().isEmpty()));
    }

    private static boolean isStraight(ValueFlow flow) {
        return flow.traces().size() == 1 && isStraight(flow.traces().get(0));
    }

    private static boolean isStraight(Trace trace) {
        return trace.keepsValue() && !trace.combined();
    }
}
