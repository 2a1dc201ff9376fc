package dev.assay.run.infer;

import dev.assay.problem.Location;
import dev.assay.sql.SqlNode;
import dev.assay.sql.TableName;
import dev.assay.sql.analysis.Attribute;
import dev.assay.sql.analysis.ColumnRequest;
import dev.assay.sql.analysis.Heading;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns of a query. What is asked of an open one is passed on to the relations that its stars stand for. */
final class QueryShape implements Shape {

    /** The part of a statement's analysis that is kept, and only where the query is open. */
    private record Rest(Heading heading, SqlNode query, Function<Attribute, ValueFlow> flows) {}

    private final Shapes shapes;
    private final List<String> known;
    private final Map<String, ValueFlow> flows = new HashMap<>();
    private final Set<String> settled = new HashSet<>();
    private final Set<String> asked = new LinkedHashSet<>();
    private final RowRequirement requirement;
    private final @Nullable Rest rest;

    QueryShape(
            Shapes shapes,
            Heading heading,
            SqlNode query,
            Function<Attribute, ValueFlow> flowOf,
            RowRequirement requirement) {
        this.shapes = shapes;
        this.known = new ArrayList<>();
        this.requirement = requirement;
        this.rest = heading.isOpen() ? new Rest(heading, query, flowOf) : null;
        heading.columns().forEach(column -> add(column.name(), flowOf.apply(column)));
    }

    /** Adds a column that the materialization makes. */
    void add(String column, ValueFlow flow) {
        if (flows.putIfAbsent(shapes.key(column), flow) == null) {
            known.add(column);
            settled.add(shapes.key(column));
        }
    }

    @Override
    public List<String> names() {
        if (rest == null) {
            return known;
        }
        Set<String> names = new LinkedHashSet<>(known);
        for (TableName relation : rest.heading().openRelations()) {
            for (String name : shapes.of(relation).map(Shape::names).orElse(List.of())) {
                if (!names.contains(name) && rest.heading().find(name).isPresent()) {
                    names.add(name);
                }
            }
        }
        return List.copyOf(names);
    }

    /** With those that are asked of it and that only a table function could give. */
    @Override
    public List<String> expectedNames() {
        Set<String> names = new LinkedHashSet<>(names());
        names.addAll(asked);
        return List.copyOf(names);
    }

    /** The columns that it had when it was read. Finding the later ones costs a walk through the models before it. */
    List<String> known() {
        return known;
    }

    /** The tables whose columns it passes on without knowing them. */
    Set<InferredTable> openTables() {
        Set<InferredTable> tables = new LinkedHashSet<>();
        for (TableName relation :
                rest == null ? Set.<TableName>of() : rest.heading().openRelations()) {
            Shape shape = shapes.of(relation).orElse(null);
            if (shape instanceof QueryShape query) {
                tables.addAll(query.openTables());
            } else if (shape instanceof Stored stored) {
                tables.add(stored.table());
            }
        }
        return tables;
    }

    @Override
    public boolean isOpen() {
        return rest != null;
    }

    @Override
    public ValueFlow flow(String column) {
        ValueFlow flow = flows.get(shapes.key(column));
        if (flow == null && rest != null) {
            flow = rest.heading().find(column).map(rest.flows()).orElse(ValueFlow.UNKNOWN);
            flows.put(shapes.key(column), flow);
        }
        return flow == null ? ValueFlow.UNKNOWN : flow;
    }

    @Override
    public boolean has(String column) {
        if (settled.contains(shapes.key(column))) {
            return true;
        }
        return rest != null
                && rest.heading().find(column).isPresent()
                && requestsFor(column).stream().allMatch(shapes::isMet);
    }

    @Override
    public void require(String column, Location asker) {
        if (!settled.contains(shapes.key(column))) {
            List<ColumnRequest> requests = requestsFor(column);
            if (rest != null && requests.isEmpty()) {
                asked.add(column);
            }
            if (!requests.isEmpty()
                    && requests.stream()
                            .allMatch(request -> request.candidates().size() == 1)) {
                settled.add(shapes.key(column));
            }
            requests.forEach(request -> shapes.ask(request, asker));
        }
    }

    @Override
    public RowRequirement requirement() {
        return requirement;
    }

    private List<ColumnRequest> requestsFor(String column) {
        Rest open = rest;
        return open == null
                ? List.of()
                : open.heading()
                        .find(column)
                        .map(found -> ColumnRequest.of(open.query(), found))
                        .orElse(List.of());
    }
}
