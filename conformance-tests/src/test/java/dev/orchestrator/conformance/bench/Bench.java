package dev.orchestrator.conformance.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orchestrator.Control;
import dev.orchestrator.PrivateDesktop.Screen;
import dev.orchestrator.Window;
import dev.orchestrator.conformance.harness.Client;
import dev.orchestrator.conformance.harness.Fixture;
import dev.orchestrator.conformance.harness.Office;
import dev.orchestrator.conformance.harness.Stage;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.request.Reads.Mode;
import dev.orchestrator.contract.request.Request;
import dev.orchestrator.contract.result.Results.AppState;
import dev.orchestrator.provider.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times the product and the peer in turn on the same windows. Its arguments: the peer's folder, and parts of window names. */
public final class Bench {
    static final Path FOLDER = Fixture.CHECKOUT.resolve("conformance-tests/bench");

    private static final int WARMING_READS = 200;
    private static final int ROUNDS = 5;
    // The product is so much quicker that it is sampled more often in the same round.
    private static final int OURS_A_ROUND = 4;

    private static final String UNREAD = "peer read nothing";

    private final Path installation;
    private final Map<String, List<Double>> ratios = new TreeMap<>();
    private final List<String> actions = new ArrayList<>();

    private interface Opener {
        Client open(Stage stage) throws IOException;
    }

    private Bench(Path installation) {
        this.installation = installation;
    }

    public static void main(String[] args) throws Exception {
        Bench bench = new Bench(Path.of(args[0]));
        System.out.println("Milliseconds: median (95th percentile).\n");
        System.out.println(
                "| Window | Tree | Peer's | Ratio | Marked image | Peer's | Ratio | Characters | Peer's | Scope all |\n"
                        + "|---".repeat(10) + "|");
        for (Map.Entry<String, Opener> window : windows().entrySet()) {
            if (args.length == 1 || Stream.of(args).skip(1).anyMatch(window.getKey()::contains)) {
                try (Stage stage = new Stage(Screen.DEFAULT)) {
                    bench.measure(window.getKey(), stage, window.getValue().open(stage));
                }
            }
        }
        System.out.println();
        bench.ratios.forEach((what, all) -> System.out.printf(
                Locale.ROOT,
                "Geometric mean, %s: %.1f%n",
                what,
                Math.exp(all.stream().mapToDouble(Math::log).average().orElseThrow())));
        System.out.println(
                "\n| Window | Proved click by ref | Peer's click | Ratio | Proved setValue by ref | find by locator | 2,000 keys |\n"
                        + "|---".repeat(7) + "|");
        bench.actions.forEach(System.out::println);
    }

    private static Map<String, Opener> windows() {
        Map<String, Opener> windows = new LinkedHashMap<>();
        for (int widgets : List.of(50, 1_000, 10_000)) {
            String count = Integer.toString(widgets);
            windows.put("GTK 3 form, " + count, stage -> stage.launch("command: %s", form("gtk3", count)));
            windows.put("Qt form, " + count, stage -> stage.launch("command: %s", form("qt", count)));
            windows.put("Chromium form, " + count, stage -> {
                Path page = Files.writeString(
                        stage.file("form.html"), stage.run(form("html", count).toArray(String[]::new)));
                return stage.launch("command: %s", stage.chromium(page));
            });
        }
        windows.put("mousepad", stage -> stage.launch("app: 'mousepad'"));
        windows.put("gnome-calculator", stage -> stage.launch("app: 'gnome-calculator'"));
        windows.put("LibreOffice Writer", stage -> Office.launch(stage, "--writer"));
        windows.put("LibreOffice Calc", stage -> Office.launch(stage, "--calc"));
        windows.put("File chooser, 5000 files", stage -> {
            Path folder = Files.createDirectories(stage.file("many"));
            for (int file = 0; file < 5_000; file++) {
                Files.createFile(folder.resolve("file-" + file + ".txt"));
            }
            Client chooser = stage.launch("command: %s", form("chooser", "0", folder.toString()));
            Stage.eventually(() -> assertThat(chooser.tree()).containsPattern("… 49\\d\\d more below"));
            return chooser;
        });
        return windows;
    }

    private static List<String> form(String... arguments) {
        return Stream.concat(
                        Stream.of("/usr/bin/python3", FOLDER.resolve("form.py").toString()), Stream.of(arguments))
                .toList();
    }

    private void measure(String name, Stage stage, Client client) throws IOException {
        Window window = stage.desktop().window("pid:" + client.pid()).withTimeout(Duration.ofMinutes(2));
        Deadline warm = Deadline.in(Duration.ofSeconds(2));
        for (int read = 0; read < WARMING_READS && !warm.hasPassed(); read++) {
            window.state(read % 3 == 0 ? Mode.SOM : Mode.AX);
        }
        Samples tree = new Samples();
        Samples image = new Samples();
        Samples peersTree = new Samples();
        Samples peersImage = new Samples();
        Samples whole = new Samples();
        try (Peer peer = new Peer(stage, installation, client.pid())) {
            String peersText = peer.read(false, new Samples());
            // On some large windows the peer answers at once, with none of their content. That is no reading to
            // compare.
            boolean comparable = Stream.of("Option 1", "file-1")
                    .noneMatch(word -> window.tree().contains(word) && !peersText.contains(word));
            for (int round = 0; round < ROUNDS; round++) {
                peer.read(false, peersTree);
                peer.read(true, peersImage);
                // The peer gives up on a large window while the application is still working through its calls.
                window.tree();
                for (int turn = 0; turn < OURS_A_ROUND; turn++) {
                    tree.time(window::tree);
                    image.time(() -> window.state(Mode.SOM));
                }
            }
            Request all = Request.parse(client.request("getAppState", "scope: 'all', timeoutMs: 120000"));
            IntStream.range(0, 3)
                    .forEach(turn ->
                            whole.time(() -> stage.desktop().execute(all).get(AppState.class)));
            String kind = name.contains(" form") ? "forms" : "applications";
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %s | %s | %s | %s | %s | %d | %d | %.0f |%n",
                    name,
                    tree,
                    peersTree,
                    comparable ? note("tree, " + kind, peersTree, tree) : UNREAD,
                    image,
                    peersImage,
                    comparable ? note("marked image, " + kind, peersImage, image) : UNREAD,
                    window.tree().length(),
                    peersText.length(),
                    whole.median());
            if (name.endsWith("form, 1000")) {
                act(name, window, peer);
            }
        }
    }

    private void act(String name, Window window, Peer peer) {
        Control box = window.get(
                window.getByRole(Role.CHECKBOX, "Option 1").all().get(0).ref());
        Control field = window.get(
                window.getByRole(Role.TEXTBOX, "Field 1").all().get(0).ref());
        Samples click = new Samples();
        Samples peersClick = new Samples();
        Samples write = new Samples();
        Samples find = new Samples();
        Samples keys = new Samples();
        for (int round = 0; round < ROUNDS; round++) {
            peer.click("Option 2", peersClick);
            for (int turn = 0; turn < OURS_A_ROUND; turn++) {
                String value = "new " + round + turn;
                click.time(() -> box.click().requireVerified());
                write.time(() -> field.setValue(value).requireVerified());
                find.time(() -> window.getByName("Apply 200").all());
            }
        }
        // Past a tab, text goes as keys. Three of them lead to the next row's field.
        String text = "The quick brown fox. ".repeat(100).substring(0, 2_000);
        keys.time(() -> field.type("\t\t\t" + text));
        window.getByRole(Role.TEXTBOX, "Field 2").should().containValue(text);
        actions.add(String.format(
                Locale.ROOT,
                "| %s | %s | %s | %.1f | %s | %s | %.0f |",
                name,
                click,
                peersClick,
                peersClick.median() / click.median(),
                write,
                find,
                keys.median()));
    }

    private String note(String what, Samples peers, Samples ours) {
        double ratio = peers.median() / ours.median();
        ratios.computeIfAbsent(what, key -> new ArrayList<>()).add(ratio);
        return String.format(Locale.ROOT, "%.1f", ratio);
    }
}
