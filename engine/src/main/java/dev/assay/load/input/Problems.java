package dev.assay.load.input;

import dev.assay.problem.AssayException;
import dev.assay.problem.Location;
import dev.assay.problem.Problem;
import dev.assay.project.Environment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gathers errors and warnings from many threads, so that the user hears of all of them in one go. */
public final class Problems {
    private static final int FURTHER_PLACES_SHOWN = 10;

    private final Set<DroppedTests> dropped = ConcurrentHashMap.newKeySet();
    private final Set<Problem> errors = ConcurrentHashMap.newKeySet();
    private final Map<Problem, WarningKind> warnings = new ConcurrentHashMap<>();

    public void error(String message, @Nullable Location location, @Nullable String hint) {
        errors.add(new Problem(message, location, hint));
    }

    public void warn(WarningKind kind, String message, @Nullable Location location, @Nullable String hint) {
        warnings.put(new Problem(message, location, hint), kind);
    }

    /** Drops the warnings that the project's flags silence, and makes errors of those that they fail on. */
    public void applyFlags(Environment environment) {
        warnings.values().removeIf(kind -> environment.silences(kind.event()));
        warnings.forEach((warning, kind) -> {
            if (kind != WarningKind.NOT_APPLIED && environment.failsOn(kind.event())) {
                String why = "dbt's flags make the warning " + kind.event() + " an error.";
                error(warning.message(), warning.location(), warning.hint() == null ? why : warning.hint() + " " + why);
            }
        });
    }

    /** Notes a fault that stops nothing, and becomes a failing test. */
    public void drop(DroppedTests tests) {
        dropped.add(tests);
    }

    public List<DroppedTests> dropped() {
        return dropped.stream()
                .sorted(Comparator.comparing(DroppedTests::toString))
                .toList();
    }

    public void add(AssayException failure) {
        addAll(failure.problems());
    }

    public void addAll(List<Problem> problems) {
        errors.addAll(problems);
    }

    /** Does a piece of work; if it fails, notes why and gives nothing. */
    public <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (AssayException failure) {
            add(failure);
            return Optional.empty();
        }
    }

    /** Does the work for each item in parallel, and joins in order the results of those that did not fail. */
    public <T, R> List<R> gather(List<T> items, Function<T, List<R>> work) {
        List<List<R>> parts = items.parallelStream()
                .map(item -> attempt(() -> work.apply(item)).orElse(List.of()))
                .toList();
        List<R> joined = new ArrayList<>();
        for (List<R> part : parts) {
            joined.addAll(part);
        }
        return joined;
    }

    /** All that is noted so far; what either notes later, the other does not hear of. */
    public Problems copy() {
        Problems copy = new Problems();
        copy.dropped.addAll(dropped);
        copy.errors.addAll(errors);
        copy.warnings.putAll(warnings);
        return copy;
    }

    public boolean isEmpty() {
        return dropped.isEmpty() && errors.isEmpty() && warnings.isEmpty();
    }

    public int errorCount() {
        return errors.size();
    }

    public void throwIfAny() {
        if (!errors.isEmpty()) {
            throw new AssayException(errors());
        }
    }

    public List<Problem> errors() {
        return inFileOrder(errors);
    }

    public List<Problem> warnings() {
        return warnings.isEmpty() ? List.of() : inFileOrder(warnings.keySet());
    }

    /** What is said alike of many places, as of each use of a model that is gone, is said once. */
    public static List<Problem> onePerFault(List<Problem> problems) {
        Map<String, List<Problem>> byMessage = new LinkedHashMap<>();
        for (Problem problem : problems) {
            byMessage
                    .computeIfAbsent(problem.message(), message -> new ArrayList<>())
                    .add(problem);
        }
        return byMessage.values().stream().map(Problems::joined).toList();
    }

    private static Problem joined(List<Problem> alike) {
        Problem first = alike.get(0);
        if (alike.size() == 1) {
            return first;
        }
        int unshown = alike.size() - 1 - FURTHER_PLACES_SHOWN;
        String others = alike.stream()
                .skip(1)
                .limit(FURTHER_PLACES_SHOWN)
                .map(problem -> String.valueOf(problem.location()))
                .collect(Collectors.joining(", ", "Also at ", unshown > 0 ? " and " + unshown + " more." : "."));
        return new Problem(
                first.message(), first.location(), first.hint() == null ? others : first.hint() + "\n  " + others);
    }

    /** Of problems that differ only in their hints, as when many models call one broken macro, one is kept. */
    private static List<Problem> inFileOrder(Set<Problem> problems) {
        Comparator<Location> places = Comparator.comparing(Location::file).thenComparingInt(Location::line);
        Set<Problem> seen = new HashSet<>();
        return problems.stream()
                .sorted(Comparator.comparing(Problem::location, Comparator.nullsFirst(places))
                        .thenComparing(Problem::toString))
                .filter(problem -> seen.add(new Problem(problem.message(), problem.location(), null)))
                .toList();
    }
}
