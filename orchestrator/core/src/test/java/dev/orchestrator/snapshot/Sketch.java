package dev.orchestrator.snapshot;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.helper.RawNode;
import dev.orchestrator.contract.helper.RawNode.Flag;
import dev.orchestrator.contract.helper.ReadCalls.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An element as a helper would report it, with its children. */
public final class Sketch {
    private final ObjectNode raw = Json.MAPPER.createObjectNode();
    private final List<Sketch> children;

    private Sketch(String role, String name, Sketch... children) {
        raw.put("role", role).put("name", name).putArray("flags");
        this.children = List.of(children);
    }

    public static Sketch node(String role, String name, Sketch... children) {
        return new Sketch(role, name, children);
    }

    public static Sketch button(String name) {
        return node("push_button", name);
    }

    public static Sketch label(String text) {
        return node("label", text);
    }

    public static Sketch field(String name, String text) {
        return node("entry", name).flags(Flag.EDITABLE, Flag.FOCUSABLE).with("text", text);
    }

    /** A window named "Desk". An element that was given no handle has its place in the list as one. */
    public static Tree window(Sketch... children) {
        List<RawNode> nodes = new ArrayList<>();
        node("frame", "Desk", children).flatten(null, nodes);
        return new Tree(new Nodes("gtk", false, 1, nodes), Vocabulary.of("linux"));
    }

    /** Sets a component of {@link RawNode}. */
    public Sketch with(String component, Object value) {
        raw.set(component, Json.MAPPER.valueToTree(value));
        return this;
    }

    public Sketch handle(String handle) {
        return with("handle", handle);
    }

    public Sketch flags(Flag... flags) {
        Stream.of(flags).forEach(flag -> raw.withArrayProperty("flags").add(flag.wire()));
        return this;
    }

    public Sketch at(int x, int y) {
        return with("bounds", new Bounds(x, y, 50, 20));
    }

    private void flatten(Integer parent, List<RawNode> nodes) {
        int index = nodes.size();
        ObjectNode placed = raw.deepCopy()
                .put("parent", parent)
                .put("handle", raw.path("handle").asText("h" + index));
        nodes.add(Json.MAPPER.convertValue(placed, RawNode.class));
        children.forEach(child -> child.flatten(index, nodes));
    }
}
