package dev.assay.run.infer;

import dev.assay.run.infer.Restriction.Operator;
import dev.assay.run.infer.RowRequirement.Demand;
import dev.assay.sql.Expression;
import dev.assay.sql.Expression.Call;
import dev.assay.sql.Expression.Case;
import dev.assay.sql.Expression.In;
import dev.assay.sql.Expression.Operation;
import dev.assay.sql.Expression.Subquery;
import dev.assay.sql.Query;
import dev.assay.sql.QueryBody.SetOperation;
import dev.assay.sql.Select;
import dev.assay.sql.SqlNode;
import dev.assay.sql.TableReference;
import dev.assay.sql.TableReference.Derived;
import dev.assay.sql.TableReference.Join;
import dev.assay.sql.TableReference.Joined;
import dev.assay.sql.TableReference.Table;
import dev.assay.sql.Window;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.analysis.UsingKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what a statement does with rows: the keys that it joins and groups by, and the values that it looks for. */
final class RowSigns {
    private static final Set<String> KEEPING_LEFT = Set.of("LEFT", "FULL", "ANTI", "ASOF");

    private final Tracer tracer;
    private final Analysis analysis;
    private final Shapes shapes;
    private final Function<Slot, List<Restriction>> given;
    private final Conditions conditions;
    private final Set<Slot> grouped = new HashSet<>();
    private final List<RowRequirement> alternatives = new ArrayList<>();
    private final IdentityHashMap<SqlNode, RowRequirement> known = new IdentityHashMap<>();
    private final Set<Slot> greatest = new HashSet<>();
    private final Set<Slot> selfCompared = new HashSet<>();
    private boolean combines;

    RowSigns(Tracer tracer, Analysis analysis, Shapes shapes, Function<Slot, List<Restriction>> given) {
        this.tracer = tracer;
        this.analysis = analysis;
        this.shapes = shapes;
        this.given = given;
        this.conditions = tracer.conditions();
    }

    void read(SqlNode node) {
        combines |= node instanceof Joined || node instanceof SetOperation;
        if (node instanceof Joined joined) {
            joined.joins().forEach(join -> keysOf(join, true));
        } else if (node instanceof Select select) {
            boolean byAll = select.distinct() || select.groupBy().stream().anyMatch(Expression.Star.class::isInstance);
            select.groupBy()
                    .forEach(key ->
                            group(analysis.attributeOf(key).map(tracer::flow).orElseGet(() -> tracer.flow(key))));
            if (byAll) {
                analysis.headingOf(select).columns().forEach(column -> fold(tracer.flow(column), false));
            }
            equalities(select.where()).forEach(sides -> meet(sides, true));
            equalities(select.qualify()).forEach(this::noteSelfComparison);
            if (select.groupBy().isEmpty()) {
                Stream.concat(select.items().stream().map(Select.Item::expression), Stream.ofNullable(select.qualify()))
                        .flatMap(item -> item.findAll(Call.class).stream())
                        .forEach(this::noteGreatest);
            }
            if (select.hierarchy() != null) {
                select.hierarchy().connectBy().forEach(link -> equalities(link).forEach(sides -> meet(sides, true)));
            }
        } else if (node instanceof Call call) {
            call(call);
        } else if (node instanceof Case branches) {
            for (int index = 0; index < branches.conditions().size(); index++) {
                RowRequirement taken = conditions.ofBranch(branches, index, true);
                mention(taken);
                if (taken.demands().size() > 1) {
                    alternatives.add(taken);
                }
            }
        } else if (node instanceof Expression expression && Conditions.isPredicate(expression)) {
            mention(conditions.of(expression, true));
        }
    }

    /** An output column's value, with what this statement does to its rows. */
    ValueFlow leaving(ValueFlow flow) {
        return flow.map(trace -> trace.after(grouped.contains(trace.slot()), combines, false));
    }

    /** What it takes to reach the branches and the operands of unions that a first row does not. */
    List<RowRequirement> alternatives() {
        return alternatives;
    }

    /** What it takes for a query or a relation to give a row. */
    RowRequirement requirement(SqlNode node) {
        // A recursive query finds that it needs nothing of itself.
        RowRequirement found = known.putIfAbsent(node, RowRequirement.NONE);
        if (found == null) {
            found = workOut(node);
            known.put(node, found);
        }
        return found;
    }

    private RowRequirement workOut(SqlNode node) {
        if (node instanceof Query query) {
            return requirement(query.body());
        } else if (node instanceof SetOperation operation) {
            operation.operands().stream().skip(1).map(this::requirement).forEach(alternatives::add);
            return requirement(operation.operands().get(0));
        } else if (node instanceof Select select) {
            RowRequirement all = select.from() == null ? RowRequirement.NONE : requirement(select.from());
            for (List<ValueFlow> sides : equalities(select.where())) {
                all = all.and(meet(sides, false));
            }
            return all.and(conditions.of(select.where(), true)).and(conditions.of(select.having(), true));
        } else if (node instanceof Joined joined) {
            return joins(joined);
        } else if (node instanceof Derived derived) {
            return requirement(derived.query());
        } else if (node instanceof Table table) {
            return analysis.commonTableOf(table)
                    .map(common -> requirement(common.query()))
                    .or(() -> shapes.of(shapes.relationOf(table.name())).map(Shape::requirement))
                    .orElse(RowRequirement.NONE);
        }
        return !node.children().isEmpty() && node.children().get(0) instanceof TableReference source
                ? requirement(source)
                : RowRequirement.NONE;
    }

    /** The right side of an outer join need not be there, but a row that has it is wanted too. */
    private RowRequirement joins(Joined joined) {
        RowRequirement all = requirement(joined.first());
        RowRequirement optional = RowRequirement.NONE;
        for (Join join : joined.joins()) {
            RowRequirement met = requirement(join.right())
                    .and(conditions.of(join.on(), true))
                    .and(keysOf(join, false));
            if (KEEPING_LEFT.contains(join.kind())) {
                optional = optional.and(met);
            } else {
                all = all.and(met);
            }
        }
        alternatives.add(all.and(optional));
        return all;
    }

    private RowRequirement keysOf(Join join, boolean noting) {
        List<List<ValueFlow>> pairs = equalities(join.on());
        for (UsingKey key : analysis.usingKeys()) {
            if (key.join().equals(join)) {
                pairs.add(List.of(tracer.flow(key.left()), tracer.flow(key.right())));
            }
        }
        if (noting && join.kind().equals("LEFT") && !pairs.isEmpty()) {
            noteLookUp(pairs);
        }
        return pairs.stream().map(sides -> meet(sides, noting)).reduce(RowRequirement.NONE, RowRequirement::and);
    }

    /** A join from a table's own key is to its children, of which there may be many. */
    private static void noteLookUp(List<List<ValueFlow>> pairs) {
        for (List<ValueFlow> sides : pairs) {
            boolean isToChildren = sides.stream()
                    .anyMatch(side -> side.traces().size() == 1
                            && !side.traces().get(0).combined()
                            && side.slots().stream().anyMatch(ColumnNames::isOwnKey));
            if (!isToChildren) {
                sides.forEach(side -> side.slots().forEach(slot -> slot.lookedUp = true));
            }
        }
    }

    /** The pairs of values that a condition wants equal, where neither is a constant. */
    private List<List<ValueFlow>> equalities(@Nullable Expression condition) {
        List<List<ValueFlow>> pairs = new ArrayList<>();
        Expression plain = condition == null ? null : condition.unwrapped();
        if (plain instanceof Operation operation && Conditions.isLogical(operation)) {
            operation.operands().forEach(part -> pairs.addAll(equalities(part)));
        } else if (plain instanceof Operation operation
                && Conditions.COMPARISONS.get(operation.operators().get(0)) == Operator.IN
                && operation.operands().stream()
                        .noneMatch(side -> side.findAll(Expression.Column.class).isEmpty())) {
            pairs.add(tracer.flows(operation.operands()));
        } else if (plain instanceof In in && !in.negated() && in.candidates() instanceof Subquery) {
            pairs.add(tracer.flows(in.children()));
        }
        return pairs;
    }

    /** Generated keys are made to meet. Where one side has values of its own, the other has to be among them. */
    private RowRequirement meet(List<ValueFlow> sides, boolean noting) {
        noteSelfComparison(sides);
        RowRequirement all = RowRequirement.NONE;
        for (int side = 0; side < 2; side++) {
            List<Slot> own = generated(sides.get(side));
            ValueFlow other = sides.get(1 - side);
            List<Slot> others = generated(other);
            List<Restriction> among = own.isEmpty() || !others.isEmpty() ? List.of() : among(other, sides.get(side));
            for (Slot slot : own) {
                for (Restriction restriction : among.isEmpty() ? List.of(Restriction.NOT_NULL) : among) {
                    all = all.and(new RowRequirement(Set.of(new Demand(slot, restriction))));
                }
                if (noting) {
                    among.stream()
                            .filter(restriction -> restriction.operator() == Operator.IN)
                            .forEach(slot::mention);
                    others.stream().limit(1).forEach(slot::join);
                    slot.wholeDays |= others.isEmpty()
                            && other.type() == Domain.DATE
                            && (sides.get(side).type() == Domain.TIMESTAMP
                                    || sides.get(side).unconverted().contains(slot));
                }
            }
        }
        return all;
    }

    /** A constant that a side has of itself, as a dimension has its row for "Missing", is not to come from its source again. */
    private List<Restriction> among(ValueFlow flow, ValueFlow own) {
        if (!flow.slots().isEmpty()) {
            return given.apply(flow.slots().get(0));
        }
        List<String> lacking = flow.constants().keySet().stream()
                .filter(constant -> !own.constants().containsKey(constant))
                .toList();
        return lacking.isEmpty() ? List.of() : List.of(new Restriction(Operator.IN, lacking));
    }

    private static List<Slot> generated(ValueFlow flow) {
        return flow.slots().stream()
                .filter(slot -> slot.table().origin() != InferredTable.Origin.DATA)
                .toList();
    }

    private void noteSelfComparison(List<ValueFlow> sides) {
        for (Slot slot : sides.get(0).slots()) {
            if (sides.get(1).slots().contains(slot)) {
                selfCompared.add(slot);
                slot.latest |= greatest.contains(slot);
            }
        }
    }

    private void noteGreatest(Call call) {
        boolean isOfAll = call.window() == null || call.window().partitionBy().isEmpty();
        if (isOfAll && call.function().equals("MAX") && call.arguments().size() == 1) {
            for (Slot slot : tracer.flow(call.arguments().get(0)).slots()) {
                greatest.add(slot);
                slot.latest |= selfCompared.contains(slot);
            }
        }
    }

    /** Rows that are ranked by one column, among all or among those of its own day, come in batches that share it. */
    private void noteBatches(Window window) {
        List<Slot> order = window.orderBy().isEmpty()
                ? List.of()
                : tracer.flow(window.orderBy().get(0).key()).slots();
        if (tracer.flows(window.partitionBy()).stream()
                .allMatch(key -> !key.slots().isEmpty() && order.containsAll(key.slots()))) {
            order.stream()
                    .filter(slot -> ColumnNames.domainOf(slot.name()) == Domain.TIMESTAMP)
                    .forEach(slot -> slot.latest = true);
        }
    }

    private void call(Call call) {
        Window window = call.window();
        if (window != null && call.function().matches("(DENSE_)?RANK")) {
            noteBatches(window);
        }
        if (window != null) {
            window.partitionBy()
                    .forEach(key -> fold(tracer.flow(key), call.function().matches("ROW_NUMBER|(DENSE_)?RANK")));
        }
        List<Expression> arguments = call.arguments();
        if (call.function().matches("DATE_?DIFF|TIME(STAMP)?DIFF") && arguments.size() == 3) {
            order(tracer.flow(arguments.get(1)), tracer.flow(arguments.get(2)));
        } else if (tracer.flow(call).type() == Domain.BOOLEAN) {
            mention(conditions.of(call, true));
        }
    }

    /** Notes that one value is less than another, where both are of one row. */
    static void order(ValueFlow smaller, ValueFlow greater) {
        for (Slot first : smaller.slots()) {
            for (Slot second : greater.slots()) {
                if (first != second && first.table() == second.table() && !first.smaller.contains(second)) {
                    second.smaller.add(first);
                }
            }
        }
    }

    private void group(ValueFlow key) {
        for (Slot slot : key.slots()) {
            slot.grouped = true;
            grouped.add(slot);
        }
    }

    private void fold(ValueFlow key, boolean isRanked) {
        for (Trace trace : key.traces()) {
            trace.slot().deduplicated = true;
            trace.slot().ranked |= isRanked && !trace.combined();
        }
        grouped.addAll(key.slots());
    }

    private static void mention(RowRequirement requirement) {
        requirement.demands().stream()
                .filter(demand -> !demand.restriction().values().isEmpty())
                .forEach(demand -> demand.slot().mention(demand.restriction()));
    }
}
