package dev.orchestrator.resolve;

import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.element.Element;
import dev.orchestrator.contract.element.Ref;
import dev.orchestrator.contract.helper.RawNode;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.helper.ReadCalls.Detail;
import dev.orchestrator.contract.helper.ReadCalls.ReadNodes;
import dev.orchestrator.image.ImageSpace;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Tree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shows a caller the elements of one reading, under one snapshot id. */
public final class Presenter {
    private final Call call;
    private final RawWindow window;
    private final Tree tree;
    private final String snapshotId;
    private final Map<Node, Integer> numbers = new HashMap<>();

    public Presenter(Call call, RawWindow window, Tree tree) {
        this.call = call;
        this.window = window;
        this.tree = tree;
        this.snapshotId = call.session().newSnapshotId();
    }

    public String snapshotId() {
        return snapshotId;
    }

    public int number(Node node) {
        return numbers.computeIfAbsent(node, key -> call.session().numbers().numberOf(window.id(), node, tree));
    }

    /** For elements that were read with their actions. */
    public List<Element> elements(List<Node> nodes) {
        return nodes.stream().map(node -> element(node, node.actions())).toList();
    }

    /** Reads the actions of just these, which is far cheaper than reading the whole window's. */
    public List<Element> elementsWithActions(List<Node> nodes) {
        List<String> handles = nodes.stream()
                .filter(node -> !node.isMadeUp())
                .map(Node::handle)
                .toList();
        Map<String, RawNode> fresh = new HashMap<>();
        if (!handles.isEmpty()) {
            call.ask(new ReadNodes(window.id(), handles, Set.of(Detail.ACTIONS)))
                    .nodes()
                    .forEach(raw -> fresh.put(raw.handle(), raw));
        }
        return nodes.stream()
                .map(node -> element(node, node.actionsOf(fresh.getOrDefault(node.handle(), node.raw()))))
                .toList();
    }

    private Element element(Node node, Map<String, String> actions) {
        Integer parent = node.ancestors()
                .filter(ancestor -> !ancestor.isSilent())
                .findFirst()
                .map(this::number)
                .orElse(null);
        int number = number(node);
        Bounds bounds = node.raw().bounds();
        return new Element(
                new Ref(snapshotId, number),
                number,
                parent,
                node.role(),
                node.name(),
                node.value(),
                node.states(),
                List.copyOf(actions.keySet()),
                bounds == null ? null : ImageSpace.of(window.bounds()).toImage(bounds));
    }
}
