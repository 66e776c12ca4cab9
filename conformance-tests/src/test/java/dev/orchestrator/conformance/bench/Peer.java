package dev.orchestrator.conformance.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.conformance.harness.Stage;
import dev.orchestrator.contract.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** cua-driver, run by Node on the same desktop. It times itself, so the pipe to it is not counted. */
final class Peer implements AutoCloseable {
    private final Process node;
    private final Map<String, Object> window;

    Peer(Stage stage, Path installation, int pid) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder("node", Bench.FOLDER.resolve("peer.mjs").toString(), installation.toString());
        builder.environment().putAll(stage.environment());
        builder.environment().putAll(Map.of("CUA_TELEMETRY_ENABLED", "0", "CUA_DRIVER_RS_TELEMETRY_ENABLED", "0"));
        node = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        long id = call("list_windows", Map.of())
                .at("/structured/windows")
                .valueStream()
                .filter(listed -> listed.get("pid").asInt() == pid)
                .findFirst()
                .orElseThrow()
                .get("window_id")
                .asLong();
        window = Map.of("pid", pid, "window_id", id);
    }

    /** Reads the window, and returns the text that an agent would be given. */
    String read(boolean withImage, Samples samples) {
        Map<String, Object> args = new HashMap<>(window);
        args.put("include_screenshot", withImage);
        JsonNode answer = call("get_window_state", args);
        samples.add(answer.get("ms").asDouble());
        return answer.get("text").asText();
    }

    /** Only the click is timed, not the read that gives its token. */
    void click(String name, Samples samples) {
        String tree = read(false, new Samples());
        Matcher row = Pattern.compile("\\[(\\d+)] check box \"" + name + "\"").matcher(tree);
        if (row.find()) {
            String token =
                    StringUtils.substringBetween(tree, "snapshot_id=", "\n").split(" ", -1)[0] + ":" + row.group(1);
            JsonNode answer = call("click", Map.of("pid", window.get("pid"), "element_token", token));
            samples.add(
                    answer.get("failed").asBoolean()
                            ? Double.NaN
                            : answer.get("ms").asDouble());
        } else {
            samples.add(Double.NaN);
        }
    }

    private JsonNode call(String tool, Map<String, Object> args) {
        try {
            node.outputWriter(UTF_8)
                    .append(Json.write(Map.of("tool", tool, "args", args)))
                    .append('\n')
                    .flush();
            return Json.MAPPER.readTree(node.inputReader(UTF_8).readLine());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        node.destroy();
    }
}
