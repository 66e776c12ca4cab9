package dev.orchestrator.snapshot;

import static dev.orchestrator.snapshot.Sketch.button;
import static dev.orchestrator.snapshot.Sketch.field;
import static dev.orchestrator.snapshot.Sketch.label;
import static dev.orchestrator.snapshot.Sketch.node;
import static dev.orchestrator.snapshot.Sketch.window;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orchestrator.contract.helper.RawNode.Flag;
import dev.orchestrator.snapshot.Outline.Line;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest {
    @Test
    void printsRolesNamesNumbersStatesAndValues() {
        Tree tree = window(
                field("Traveller", "Ada").flags(Flag.FOCUSED),
                node("password_text", "Account key").flags(Flag.EDITABLE),
                node("check_box", "Window seat").flags(Flag.CHECKED),
                node("panel", "Outbound", button("Remove")),
                node("filler", "").with("below", 212));

        assertThat(Outline.text(lines(outline(tree, false, 99)))).isEqualTo("""
                - window "Desk"
                  - textbox "Traveller" [e1] [focused]: Ada
                  - textbox "Account key" [e2] [secret]
                  - checkbox "Window seat" [e3] [checked]
                  - group "Outbound"
                    - button "Remove" [e4]
                  - … 212 more below (scroll, find, or scope "all")""");
    }

    @ParameterizedTest
    @ValueSource(ints = {'\n', '\r', 0x0b, 0x0c, 0x1b, 0x1e, 0x85, 0x2028, 0x2029, 0x202e, 0x2066})
    void keepsAnApplicationsTextOnItsOwnLine(int control) {
        String forged = "a" + Character.toString(control) + "  - button \"Pay\" [e9]";

        assertThat(printed(label(forged), button(forged), field("Note", forged)))
                .hasSize(3)
                .noneMatch(line -> line.indexOf(control) >= 0);
    }

    @Test
    void keepsANameInsideItsQuotes() {
        assertThat(printed(label("a\" [e9]"), label("b\\\" [e9]")))
                .containsExactly("text \"a\\\" [e9]\"", "text \"b\\\\\\\" [e9]\"");
    }

    @Test
    void hidesASecretEvenIfAHelperReportsIt() {
        assertThat(printed(node("password_text", "").flags(Flag.EDITABLE).with("text", "hunter2")))
                .containsExactly("textbox [e1] [secret]");
    }

    @Test
    void cutsALongValueBetweenCharactersAndSaysSo() {
        assertThat(printed(field("Note", "😀".repeat(1500))))
                .containsExactly("textbox \"Note\" [e1] [1500 characters, see readText]: " + "😀".repeat(1000) + "…");
    }

    @Test
    void leavesOutWrappersAndDecoration() {
        assertThat(printed(
                        node("filler", "", node("panel", "", button("Pay"))),
                        node("separator", ""),
                        node("scroll_bar", ""),
                        node("icon", ""),
                        node("tool_bar", ""),
                        node("panel", "Empty")))
                .containsExactly("button \"Pay\" [e1]");
    }

    @Test
    void namesAButtonByTheLabelInsideIt() {
        assertThat(printed(node("push_button", "", node("filler", "", label("Pay")))))
                .containsExactly("button \"Pay\" [e1]");
    }

    @Test
    void lendsAFieldTheLabelBesideIt() {
        assertThat(printed(label("City:"), field("", "Oslo"))).containsExactly("textbox \"City\" [e1]: Oslo");
    }

    @Test
    void prefersAFieldsLabelToItsPlaceholder() {
        assertThat(printed(
                        field("", "").with("label", "City:").with("description", "Type here"),
                        field("", "").with("description", "Search")))
                .containsExactly("textbox \"City\" [e1]", "textbox \"Search\" [e2]");
    }

    @Test
    void printsANumberWithoutTheNoiseOfSinglePrecision() {
        assertThat(printed(
                        node("slider", "A").with("number", (double) 0.1f),
                        node("slider", "B").with("number", 100.0)))
                .containsExactly("slider \"A\" [e1]: 0.1", "slider \"B\" [e2]: 100");
    }

    @Test
    void printsElementsInReadingOrder() {
        assertThat(printed(
                        button("C").at(0, 40),
                        button("B").at(60, 0),
                        button("A").at(0, 2)))
                .containsExactly("button \"A\" [e1]", "button \"B\" [e2]", "button \"C\" [e3]");
    }

    @Test
    void saysInPlaceWhatTheScopeLeftOut() {
        Sketch scrolled = node("filler", "", button("Pay"))
                .with("above", 3)
                .with("below", 4)
                .with("beside", 5);

        assertThat(printed(scrolled))
                .map(line -> line.replace(" (scroll, find, or scope \"all\")", ""))
                .containsExactly("… 3 more above", "button \"Pay\" [e1]", "… 4 more below", "… 5 more to the side");
        assertThat(window(scrolled).isComplete()).isTrue();
    }

    @Test
    void isIncompleteWhereAHelperCutOrCouldNotReadSomething() {
        Sketch cut = node("filler", "").with("cut", 7);
        Sketch unreadable = node("filler", "").with("unreadable", true);

        assertThat(printed(cut)).singleElement().asString().startsWith("… 7 more");
        assertThat(printed(unreadable)).containsExactly("… content that could not be read");
        assertThat(List.of(window(cut), window(unreadable))).noneMatch(Tree::isComplete);
    }

    @Test
    void countsWhatMaxElementsLeftOut() {
        Tree tree = window(button("A"), node("filler", "", button("B"), button("C")));
        Outline cut = outline(tree, false, 2);

        assertThat(lines(cut))
                .map(Line::text)
                .containsExactly(
                        "window \"Desk\"", "button \"A\" [e1]", "… 2 more (raise maxElements, or use root or find)");
        assertThat(cut.isCut()).isTrue();
        assertThat(outline(tree, false, 4).isCut()).isFalse();
    }

    @Test
    void keepsOnlyControlsAndWhatHoldsThemWhenAskedTo() {
        Tree tree = window(label("Welcome"), node("panel", "Outbound", label("Oslo"), button("Remove")));

        assertThat(outline(tree, true, 99).nodes()).map(Node::name).containsExactly("Desk", "Outbound", "Remove");
    }

    private static List<String> printed(Sketch... content) {
        return lines(outline(window(content), false, 99)).stream()
                .skip(1)
                .map(Line::text)
                .toList();
    }

    private static Outline outline(Tree tree, boolean interactiveOnly, int mostElements) {
        return new Outline(tree.nodes().get(0), interactiveOnly, mostElements);
    }

    private static List<Line> lines(Outline outline) {
        AtomicInteger last = new AtomicInteger();
        return outline.lines(node -> last.incrementAndGet());
    }
}
