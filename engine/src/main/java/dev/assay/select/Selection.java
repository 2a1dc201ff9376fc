package dev.assay.select;

import dev.assay.problem.AssayException;
import dev.assay.project.NamedSelector;
import dev.assay.project.Node;
import dev.assay.project.Project;
import dev.assay.project.ResourceType;
import dev.assay.settings.Setting;
import dev.assay.settings.Settings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Picks the nodes that a run's settings select. */
public final class Selection {
    private Selection() {}

    /**
     * The selected nodes, each after its parents.
     *
     * @throws AssayException if the selection, or one part of it, matches nothing
     */
    public static List<Node> of(Project project, Settings settings) {
        Indirect indirect = settings.text(Setting.INDIRECT_SELECTION)
                .or(() -> project.environment().flags().text("indirect_selection"))
                .map(Indirect::named)
                .orElse(Indirect.EAGER);
        Selector selector = new Selector(project, settings, indirect);
        Predicate<Node> isSelected = selector.selects(requested(project, settings, indirect));
        Set<ResourceType> types = types(settings);
        List<Node> nodes = project.graph().nodes().stream()
                .filter(node ->
                        isSelected.test(node) && types.contains(node.info().type()))
                .toList();
        if (nodes.isEmpty() && !settings.flag(Setting.ALLOW_EMPTY)) {
            throw new AssayException(
                    project.graph().nodes().isEmpty()
                            ? "The project has no models, seeds, snapshots or tests."
                            : "The selection matches nothing.");
        }
        return nodes;
    }

    /** The selector that selectors.yml marks as the default, if the settings select nothing themselves. */
    public static Optional<String> defaultSelector(Project project, Settings settings) {
        boolean selects = Stream.of(Setting.SELECT, Setting.EXCLUDE, Setting.SELECTOR)
                .anyMatch(setting -> !settings.text(setting).orElse("").isBlank());
        return project.selectors().stream()
                .filter(selector -> selector.isDefault() && !selects)
                .map(NamedSelector::name)
                .findFirst();
    }

    private static Spec requested(Project project, Settings settings, Indirect indirect) {
        Optional<String> select = settings.text(Setting.SELECT).filter(text -> !text.isBlank());
        Optional<String> exclude = settings.text(Setting.EXCLUDE).filter(text -> !text.isBlank());
        Optional<String> named = settings.text(Setting.SELECTOR).or(() -> defaultSelector(project, settings));
        List<Spec> wanted = new ArrayList<>();
        named.ifPresent(name -> wanted.add(SpecSyntax.criterion("selector:" + name, indirect)));
        select.ifPresent(text -> wanted.add(SpecSyntax.union(text, indirect, true)));
        Spec included = wanted.isEmpty() ? new Spec.Everything() : new Spec.Intersection(wanted, indirect);
        return exclude.<Spec>map(text -> new Spec.Difference(included, SpecSyntax.union(text, indirect, false)))
                .orElse(included);
    }

    private static Set<ResourceType> types(Settings settings) {
        Set<ResourceType> types = EnumSet.noneOf(ResourceType.class);
        for (String word : words(settings, Setting.RESOURCE_TYPE, "default")) {
            switch (word) {
                case "all" -> types.addAll(EnumSet.allOf(ResourceType.class));
                case "default" -> types.addAll(EnumSet.complementOf(EnumSet.of(ResourceType.ANALYSIS)));
                default -> types.add(Methods.resourceType(word));
            }
        }
        for (String word : words(settings, Setting.EXCLUDE_RESOURCE_TYPE, "")) {
            types.remove(Methods.resourceType(word));
        }
        types.remove(ResourceType.OPERATION);
        return types;
    }

    private static List<String> words(Settings settings, Setting setting, String unlessGiven) {
        return SpecSyntax.words(settings.text(setting).orElse(unlessGiven).replace(',', ' '));
    }
}
