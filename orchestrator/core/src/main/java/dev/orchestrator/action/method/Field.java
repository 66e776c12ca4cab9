package dev.orchestrator.action.method;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.action.Attempt;
import dev.orchestrator.action.Outcome;
import dev.orchestrator.action.Quirk;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.ReadCalls.AskText;
import dev.orchestrator.contract.helper.ReadCalls.RawText;
import dev.orchestrator.contract.result.Verification.Reason;
import dev.orchestrator.read.Numerals;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.resolve.Resolver;
import dev.orchestrator.snapshot.Names;
import dev.orchestrator.snapshot.Node;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An element whose text is being written, with the text that it had. */
final class Field {
    private final Attempt attempt;
    private final Found element;
    private final RawText before;

    Field(Attempt attempt, Found element) {
        this.attempt = attempt;
        this.element = element;
        this.before = element.node().isSecret() ? new RawText(null, 0, 0, true) : read();
        if (before.secret()) {
            attempt.touchesSecret();
        }
    }

    /** An editable combo box keeps its text in a field of its own. */
    static Found within(Attempt attempt, Found element) {
        Node node = element.node();
        return node.role() != Role.COMBOBOX
                ? element
                : node.descendants()
                        .filter(part -> part.role() == Role.TEXTBOX && part.isEditable())
                        .findFirst()
                        .map(field -> new Resolver(attempt.call())
                                .again(element.window(), element.at(field).known()))
                        .orElse(element);
    }

    static void requireWritable(Node node) {
        if (node.role() == Role.TEXTBOX && !node.isEditable() && !node.isTerminal()) {
            throw ErrorCode.NOT_ACTIONABLE.refuse("The " + node + " is read-only.", "Write to another element.");
        }
    }

    /** Null where it cannot be read. */
    @Nullable
    String text() {
        return before.text();
    }

    /** What it will hold once {@code inserted} has replaced the selection. */
    String after(String inserted) {
        String text = before.text();
        // What follows the caret on a browser's empty last line is only the break that holds that line open.
        if (text != null && isOpenLine(text) && before.selectionStart() == text.codePointCount(0, text.length()) - 1) {
            return StringUtils.chop(text) + inserted;
        }
        return text == null
                ? inserted
                : text.substring(0, text.offsetByCodePoints(0, before.selectionStart()))
                        + inserted
                        + text.substring(text.offsetByCodePoints(0, before.selectionEnd()));
    }

    /** Call once the text has been sent. */
    Outcome prove(String expected) {
        if (before.text() == null) {
            return new Outcome.Unproved(Reason.READBACK_UNSUPPORTED);
        }
        return attempt.prove(() -> {
            Predicate<RawText> settled = now ->
                    now.secret() || (now.text() != null && TextVerdict.same(expected, asWritten(now.text(), expected)));
            RawText now = attempt.readBack(this::read, settled);
            // A long text may still be on its way into the tree.
            for (RawText earlier = before;
                    !settled.test(now)
                            && !now.equals(earlier)
                            && !attempt.call().deadline().hasPassed()
                            && expected.length() > 200; ) {
                earlier = now;
                now = attempt.readBack(this::read, settled);
            }
            if (now.secret()) {
                // An empty masked field shows what it is only once it holds something.
                attempt.touchesSecret();
            }
            if (now.text() == null) {
                return new Outcome.Unproved(Reason.READBACK_UNSUPPORTED);
            }
            Outcome outcome = TextVerdict.judge(
                    element.node().toString(),
                    requireNonNull(before.text()),
                    expected,
                    asWritten(now.text(), expected));
            return outcome instanceof Outcome.Proved proved && !isCommitted(now.text())
                    ? new Outcome.Unproved(Reason.READBACK_UNSUPPORTED, proved.evidence())
                    : outcome;
        });
    }

    /** A browser's editor keeps a line break of its own at the end, for as long as the last line is empty. */
    private String asWritten(String read, String expected) {
        return isOpenLine(read) && !read.equals(expected) ? StringUtils.chop(read) : read;
    }

    private boolean isOpenLine(String text) {
        return attempt.has(Quirk.BROWSER) && (text.equals("\n") || text.endsWith("\n\n"));
    }

    /** A spin box shows typed text before it takes it for its number, and a combo box before it takes it for its choice. */
    private boolean isCommitted(String text) {
        if (element.node().ancestors().limit(1).anyMatch(box -> box.role() == Role.COMBOBOX)) {
            return false;
        }
        Double number = element.node().raw().number() == null
                ? null
                : attempt.call().read(element.window(), element.node()).number();
        return number == null || Numerals.areEqual(text, Names.number(number));
    }

    private RawText read() {
        return attempt.call()
                .ask(new AskText(element.window().id(), element.node().handle()));
    }
}
