package dev.orchestrator.read;

import static java.util.Objects.requireNonNullElse;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.RawNode;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.helper.ReadCalls.Detail;
import dev.orchestrator.contract.helper.ReadCalls.Nodes;
import dev.orchestrator.contract.helper.ReadCalls.Walk;
import dev.orchestrator.contract.request.ElementSelector;
import dev.orchestrator.contract.request.Reads.Format;
import dev.orchestrator.contract.request.Reads.GetAppState;
import dev.orchestrator.contract.request.Reads.Mode;
import dev.orchestrator.contract.request.Reads.Scope;
import dev.orchestrator.contract.result.Results.App;
import dev.orchestrator.contract.result.Results.AppState;
import dev.orchestrator.contract.result.Results.Screenshot;
import dev.orchestrator.image.ImageSpace;
import dev.orchestrator.image.Marks;
import dev.orchestrator.image.Marks.Mark;
import dev.orchestrator.image.Picture;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.resolve.Presenter;
import dev.orchestrator.resolve.Resolver;
import dev.orchestrator.resolve.WindowSet;
import dev.orchestrator.session.Known;
import dev.orchestrator.snapshot.Changes;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Outline;
import dev.orchestrator.snapshot.Outline.Line;
import dev.orchestrator.snapshot.Roles;
import dev.orchestrator.snapshot.Tree;
import dev.orchestrator.snapshot.Vocabulary;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code getAppState}. */
public final class Snapshots {
    private static final String NO_TREE =
            "This window publishes no usable accessibility tree. Use the mode vision and act by x and y; "
                    + "a browser or Qt program publishes one when launchApp starts it.";

    private final Call call;
    private final GetAppState request;
    private final Resolver resolver;

    private Snapshots(Call call, GetAppState request) {
        this.call = call;
        this.request = request;
        this.resolver = new Resolver(call);
    }

    public static AppState take(Call call, GetAppState request) {
        return new Snapshots(call, request).take();
    }

    private AppState take() {
        if (request.mode() == Mode.VISION && !request.window().namesWindow()) {
            return new AppState(
                    call.session().newSnapshotId(),
                    null,
                    null,
                    true,
                    null,
                    null,
                    null,
                    screenshot(null, picture -> List.of()),
                    null);
        }
        ElementSelector root = request.root() == null ? ElementSelector.NONE : ElementSelector.of(request.root());
        resolver.requireNamed(request.window(), root);
        List<Line> earlier = request.since() == null ? null : call.session().linesOf(request.since());
        Predicate<OperationException> mayPass = Resolver.mayPass(request.window(), root);
        return call.retry(failure -> failure.code() == ErrorCode.WINDOW_NOT_FOUND && mayPass.test(failure), () -> {
            WindowSet windows = call.windows();
            call.session()
                    .numbers()
                    .keepOnly(windows.all().stream().map(RawWindow::id).collect(Collectors.toSet()));
            return of(resolver.window(windows, request.window(), root), earlier);
        });
    }

    private AppState of(RawWindow window, @Nullable List<Line> earlier) {
        App app = new App(window.app(), window.pid());
        if (request.mode() == Mode.VISION) {
            return new AppState(
                    call.session().newSnapshotId(),
                    app,
                    window.info(),
                    true,
                    null,
                    null,
                    null,
                    screenshot(window, picture -> List.of()),
                    null);
        }
        boolean json = request.format() == Format.JSON;
        Found top = top(window, json ? Set.of(Detail.ACTIONS) : Set.of());
        Presenter presenter = new Presenter(call, window, top.tree());
        Outline outline = new Outline(
                top.node(),
                Boolean.TRUE.equals(request.interactiveOnly()),
                requireNonNullElse(request.maxElements(), Integer.MAX_VALUE));
        List<Line> lines = outline.lines(presenter::number);
        call.session().remember(presenter.snapshotId(), lines);
        boolean usable = request.root() != null || top.tree().isUsable();
        return new AppState(
                presenter.snapshotId(),
                app,
                window.info(),
                usable && top.tree().isComplete() && !outline.isCut(),
                json || earlier != null
                        ? null
                        : Outline.text(lines) + (usable ? "" : "\n  - … no usable tree (use the mode \"vision\")"),
                json ? presenter.elements(outline.nodes()) : null,
                earlier == null ? null : Changes.between(earlier, lines),
                request.mode() == Mode.SOM ? screenshot(window, picture -> marks(outline, presenter, picture)) : null,
                usable ? null : NO_TREE);
    }

    private Found top(RawWindow window, Set<Detail> details) {
        Scope scope = requireNonNullElse(request.scope(), Scope.VISIBLE);
        if (request.root() != null) {
            Known known = call.session().known(request.root());
            // Recognising it may take what the scope leaves out, so that is a reading of its own.
            Node root = resolver.again(window, known).node();
            Tree tree = call.tree(new Walk(window.id(), root.path(), scope, Call.MOST_NODES, details));
            return new Found(
                    window,
                    tree,
                    tree.byHandle(root.handle())
                            .orElseThrow(() -> ErrorCode.STALE_REF.refuse("The " + root + " is not in view.")));
        }
        Tree tree = call.walk(window, scope, details.toArray(Detail[]::new));
        if (tree.nodes().isEmpty()) {
            RawNode bare = RawNode.standIn(window.id(), "frame", window.title(), Set.of(), null);
            tree = new Tree(
                    new Nodes(null, false, 0, List.of(bare)),
                    Vocabulary.of(call.helper().platform()));
        }
        return new Found(window, tree, tree.nodes().get(0));
    }

    private static List<Mark> marks(Outline outline, Presenter presenter, Picture picture) {
        return outline.nodes().stream()
                .filter(node -> node.isNumbered() && node.isShown())
                .flatMap(node -> node
                        .visibleBounds()
                        .filter(bounds -> isInPopup(node) || !picture.isUnderPopup(bounds))
                        .map(bounds -> new Mark(presenter.number(node), bounds))
                        .stream())
                .toList();
    }

    private static boolean isInPopup(Node node) {
        return Roles.isMenuItem(node.role())
                || node.role() == Role.OPTION
                || node.ancestors()
                        .anyMatch(above -> above.role() == Role.MENU
                                || (above.parent() != null && above.raw().role().equals("window")));
    }

    /** The marks are in the window's pixels. */
    private Screenshot screenshot(@Nullable RawWindow window, Function<Picture, List<Mark>> marks) {
        Picture whole = Camera.take(call, window);
        call.session().rememberImage(window == null ? Camera.SCREEN : window.id(), whole.bounds());
        Bounds part = request.region() == null ? whole.bounds() : region(request.region(), whole.bounds());
        ImageSpace space = ImageSpace.of(part);
        Picture picture = (request.region() == null ? whole : whole.crop(part)).shrink(space.width(), space.height());
        Marks.draw(
                picture,
                marks.apply(whole).stream()
                        .filter(mark -> !mark.bounds().intersection(part).isEmpty())
                        .map(mark -> {
                            Bounds box = mark.bounds();
                            return new Mark(
                                    mark.number(),
                                    space.toImage(new Bounds(
                                            box.x() - part.x(), box.y() - part.y(), box.width(), box.height())));
                        })
                        .toList());
        return picture.encode();
    }

    private static Bounds region(Bounds asked, Bounds whole) {
        ImageSpace space = ImageSpace.of(whole);
        Check.that(
                (long) asked.x() + asked.width() <= space.width()
                        && (long) asked.y() + asked.height() <= space.height(),
                "The region reaches outside the screenshot, which is " + space.width() + " by " + space.height()
                        + " pixels.");
        return space.toWindow(asked).intersection(whole);
    }
}
