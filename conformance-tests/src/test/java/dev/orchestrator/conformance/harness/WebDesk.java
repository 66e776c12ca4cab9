package dev.orchestrator.conformance.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.orchestrator.contract.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SystemUtils;

/** Serves a page on loopback, and writes what the page reports into the log. */
final class WebDesk implements AutoCloseable {
    private final HttpServer server;

    WebDesk(Path page, Path log) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                if (exchange.getRequestURI().toString().equals("/log")) {
                    Files.writeString(
                            log,
                            new String(exchange.getRequestBody().readAllBytes(), UTF_8) + "\n",
                            StandardOpenOption.APPEND);
                }
                byte[] body = exchange.getRequestURI().toString().equals("/") ? Files.readAllBytes(page) : new byte[0];
                exchange.getResponseHeaders().add("Content-Type", "text/html");
                exchange.sendResponseHeaders(body.length == 0 ? 204 : 200, body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    /** Both browsers have this server for their proxy, so whatever else they would fetch ends here. */
    List<String> chromium() {
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-quic",
                "--password-store=basic",
                "--test-type",
                "--proxy-server=" + url(),
                "--window-size=900,700",
                "--app=" + url()));
        if (SystemUtils.USER_NAME.equals("root")) {
            command.add("--no-sandbox");
        }
        return command;
    }

    List<String> firefox(Path profile) throws IOException {
        Map<String, Object> preferences = new LinkedHashMap<>(Map.of(
                "network.proxy.type",
                1,
                "network.trr.mode",
                5,
                "network.connectivity-service.enabled",
                false,
                "network.captive-portal-service.enabled",
                false,
                "datareporting.policy.dataSubmissionEnabled",
                false,
                "browser.aboutwelcome.enabled",
                false,
                "browser.shell.checkDefaultBrowser",
                false,
                "termsofuse.bypassNotification",
                true,
                "browser.preonboarding.enabled",
                false,
                "signon.rememberSignons",
                false));
        for (String scheme : List.of("http", "ssl")) {
            preferences.put(
                    "network.proxy." + scheme, server.getAddress().getAddress().getHostAddress());
            preferences.put(
                    "network.proxy." + scheme + "_port", server.getAddress().getPort());
        }

        preferences.put("network.proxy.failover_direct", false);
        preferences.put("network.proxy.allow_bypass", false);
        Files.write(
                Files.createDirectories(profile).resolve("user.js"),
                preferences.entrySet().stream()
                        .map(entry ->
                                "user_pref(" + Json.write(entry.getKey()) + ", " + Json.write(entry.getValue()) + ");")
                        .toList());
        return List.of(
                "firefox-esr",
                "--no-remote",
                "--width",
                "1000",
                "--height",
                "700",
                "--profile",
                profile.toString(),
                url());
    }

    private String url() {
        return "http://" + server.getAddress().getAddress().getHostAddress() + ":"
                + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
