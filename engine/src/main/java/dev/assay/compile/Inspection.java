package dev.assay.compile;

import dev.assay.project.Config;
import java.util.List;

/**
 * What a template asks for when it is rendered without a warehouse.
 *
 * @param references its refs and sources, each once, in order
 * @param configs the arguments of each {@code config()} call, in order and not yet merged
 * @param macros the ids of the macros that it called, directly or not
 */
public record Inspection(List<Reference> references, List<Config> configs, List<String> macros) {}
