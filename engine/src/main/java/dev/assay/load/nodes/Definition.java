package dev.assay.load.nodes;

import dev.assay.load.input.Problems;
import dev.assay.problem.Location;
import dev.assay.project.BehaviorFlag;
import dev.assay.project.Code;
import dev.assay.project.ResourceType;
import dev.assay.template.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A model, seed, snapshot, analysis or singular test as its own file defines it. A seed's code is empty. */
record Definition(ResourceType type, String name, List<String> fqn, PackageFile file, Location location, Code code) {

    /** The definitions of one type in a package; {@code unread} takes the text of each file that is too broken to tell. */
    static List<Definition> allIn(
            PackageFiles files, ResourceType type, Properties properties, Problems problems, Consumer<String> unread) {
        return switch (type) {
            case SEED ->
                files.seeds().stream()
                        .map(file -> ofFile(type, new PackageFiles.Text(file, new Code("", file.location()))))
                        .toList();
            case SNAPSHOT -> snapshots(files, properties, problems, unread);
            default ->
                files.texts(PackageFiles.Kind.valueOf(type.name())).stream()
                        .map(text -> ofFile(type, text))
                        .toList();
        };
    }

    Definition withCode(Code other) {
        return new Definition(type, name, fqn, file, location, other);
    }

    String packageName() {
        return file.owner().name();
    }

    boolean isPython() {
        return file.extension().equals(".py");
    }

    private static Definition ofFile(ResourceType type, PackageFiles.Text text) {
        PackageFile file = text.file();
        List<String> fqn = file.fqn(file.stem());
        if (type == ResourceType.ANALYSIS && !file.owner().isOn(BehaviorFlag.REQUIRE_CORRECTED_ANALYSIS_FQNS)) {
            fqn = new ArrayList<>(fqn);
            fqn.add(1, "analysis");
        }
        return new Definition(
                type, file.stem(), List.copyOf(fqn), file, text.code().start(), text.code());
    }

    private static List<Definition> snapshots(
            PackageFiles files, Properties properties, Problems problems, Consumer<String> unread) {
        List<Definition> snapshots = new ArrayList<>();
        for (PackageFiles.Text text : files.texts(PackageFiles.Kind.SNAPSHOT)) {
            problems.attempt(() -> inBlocks(text))
                    .ifPresentOrElse(
                            snapshots::addAll, () -> unread.accept(text.code().text()));
        }
        List<PropertiesEntry> inYaml = properties.section("snapshots").stream()
                .filter(entry -> entry.packageName().equals(files.project().name())
                        && entry.yaml().has("relation"))
                .toList();
        snapshots.addAll(problems.gather(inYaml, entry -> List.of(inYaml(entry))));
        return snapshots;
    }

    private static List<Definition> inBlocks(PackageFiles.Text text) {
        PackageFile file = text.file();
        return Block.index(text.code().text(), text.code().start(), Set.of("snapshot")).stream()
                .map(block -> new Definition(
                        ResourceType.SNAPSHOT,
                        block.name(),
                        file.fqn(file.stem(), block.name()),
                        file,
                        block.location(),
                        new Code(block.body(), block.bodyLocation())))
                .toList();
    }

    private static Definition inYaml(PropertiesEntry entry) {
        Code relation = entry.get("relation").code();
        Code query = new Code("select * from {{ " + relation.text() + " }}", relation.start());
        PackageFile file = entry.file();
        return new Definition(
                ResourceType.SNAPSHOT, entry.name(), file.fqn(entry.name()), file, entry.location(), query);
    }
}
