package dev.orchestrator.session;

import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.request.Params;
import dev.orchestrator.contract.request.Request;
import dev.orchestrator.contract.result.ActionResult;
import dev.orchestrator.contract.result.Reply;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The replies that were given under idempotency keys. */
public final class Replies {
    private static final int MOST_KEYS = 10_000;

    private final Map<String, Use> uses = Collections.synchronizedMap(Recent.map(MOST_KEYS));

    private record Use(Params params, CompletableFuture<Reply> reply) {}

    /** Runs the action unless its key has been used. A repeat that overlaps the first waits for its reply. */
    public Reply once(String key, Request request, Supplier<Reply> action) {
        Use mine = new Use(request.params(), new CompletableFuture<>());
        Use first = uses.putIfAbsent(key, mine);
        if (first != null) {
            Check.that(first.params().equals(request.params()), "This idempotencyKey was used with other parameters.");
            Reply reply = first.reply().join();
            return new Reply(request.id(), reply.result(), reply.error());
        }
        try {
            Reply reply = action.get();
            if (reply.error() != null && reply.error().report().retry() == ActionResult.Retry.SAFE) {
                uses.remove(key);
            }
            mine.reply().complete(reply);
            return reply;
        } finally {
            mine.reply().cancel(false);
        }
    }
}
