package dev.orchestrator.contract.element;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element as a snapshot saw it.
 *
 * @param index its number, as printed in the tree
 * @param parent the number of the element that holds it
 * @param value null if it has none, or is secret
 * @param bounds in the pixels of the window's screenshot; null if unknown
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
public record Element(
        Ref ref,
        int index,
        @Nullable Integer parent,
        Role role,
        String name,
        @Nullable String value,
        List<State> states,
        List<String> actions,
        @Nullable Bounds bounds)
        implements Candidate {}
