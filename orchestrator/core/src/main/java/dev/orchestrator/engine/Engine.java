package dev.orchestrator.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.action.Batches;
import dev.orchestrator.action.Faults;
import dev.orchestrator.action.method.Gestures;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.helper.SystemCalls.Handshake;
import dev.orchestrator.contract.helper.SystemCalls.Ping;
import dev.orchestrator.contract.helper.SystemCalls.RunProbes;
import dev.orchestrator.contract.request.AppActions.Batch;
import dev.orchestrator.contract.request.Params;
import dev.orchestrator.contract.request.Request;
import dev.orchestrator.contract.result.Probe;
import dev.orchestrator.contract.result.Reply;
import dev.orchestrator.provider.HelperSource;
import dev.orchestrator.provider.Provider;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.CallContext;
import dev.orchestrator.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One desktop, named by its environment. Any thread may use it. */
public final class Engine implements AutoCloseable {
    private static final int PROBE_TIMEOUT_MS = 10_000;

    private final Provider provider;
    private final Handlers handlers = new Handlers();

    public Engine(Map<String, String> environment) {
        this(new Provider(() -> HelperSource.forSystem(System.getProperty("os.name"), environment), environment));
    }

    Engine(Provider provider) {
        this.provider = provider;
    }

    /** The one way in. It never throws: every failure is a reply. */
    public Reply execute(Session session, Request request, CallContext context) {
        try {
            String key = request.params() instanceof Params.Action action
                    ? action.options().idempotencyKey()
                    : null;
            return key == null
                    ? dispatch(session, request, context)
                    : session.replies().once(key, request, () -> dispatch(session, request, context));
        } catch (OperationException reusedKey) {
            return Reply.failed(request.id(), reusedKey);
        }
    }

    /** Runs one request's JSON, or an array as a sequence that is validated whole. */
    public void execute(Session session, JsonNode json, CallContext context, Consumer<Reply> replies) {
        List<JsonNode> items = json.isArray() ? json.valueStream().toList() : List.of(json);
        List<Request> requests = new ArrayList<>();
        List<Reply> refusals = new ArrayList<>();
        for (JsonNode item : items) {
            try {
                requests.add(Request.parse(item));
                refusals.add(Batches.skipped(item.get("id")));
            } catch (OperationException invalid) {
                refusals.add(Reply.failed(item.get("id"), invalid));
            }
        }
        if (requests.size() < items.size()) {
            refusals.forEach(replies);
        } else {
            Batches.runInOrder(requests, request -> execute(session, request, context), replies);
        }
    }

    /** Uses the helper, and has it use whatever it depends on. */
    public List<Probe> diagnose(CallContext context) {
        List<Probe> probes = new ArrayList<>();
        try {
            Call call = new Call(provider, new Session(), context, PROBE_TIMEOUT_MS);
            Handshake helper = call.helper();
            call.ask(new Ping());
            probes.add(new Probe(
                    "helper",
                    Probe.Status.OK,
                    helper.provider() + " answers in protocol " + helper.protocolVersion() + ", on " + helper.runtime()
                            + "."));
            probes.addAll(call.ask(new RunProbes()).probes());
        } catch (OperationException failure) {
            probes.add(new Probe(
                    probes.isEmpty() ? "helper" : "desktop",
                    Probe.Status.FAIL,
                    failure.error().message() + " " + failure.error().hint()));
        }
        return probes;
    }

    /** Releases what a session still holds. */
    public void end(Session session, CallContext context) {
        Gestures.letGo(new Call(provider, session, context, 0));
    }

    @Override
    public void close() {
        provider.close();
    }

    private Reply dispatch(Session session, Request request, CallContext context) {
        try {
            return request.params() instanceof Batch batch
                    ? Batches.batch(request.id(), batch, step -> execute(session, step, context))
                    : handlers.handle(
                            new Call(
                                    provider, session, context, request.params().timeoutMs()),
                            request);
        } catch (OperationException refusal) {
            return Reply.failed(request.id(), refusal);
        } catch (RuntimeException fault) {
            return Reply.failed(request.id(), Faults.internal(fault));
        }
    }
}
