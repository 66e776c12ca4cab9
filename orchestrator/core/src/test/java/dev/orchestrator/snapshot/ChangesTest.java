package dev.orchestrator.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orchestrator.snapshot.Outline.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangesTest {
    private final Line pay = new Line("e1", 1, "button \"Pay\" [e1]");
    private final Line city = new Line("e2", 1, "textbox \"City\" [e2]");

    @Test
    void isEmptyWhereNothingChanged() {
        assertThat(Changes.between(List.of(pay, city), List.of(pay, city))).isEmpty();
    }

    @Test
    void marksWhatWentChangedAndCame() {
        List<Line> after = List.of(new Line("e2", 1, city.text() + ": Oslo"), new Line("h9", 1, "text \"Paid\""));

        assertThat(Changes.between(List.of(pay, city), after).lines())
                .containsExactly("- button \"Pay\" [e1]", "~ textbox \"City\" [e2]: Oslo", "+ text \"Paid\"");
    }
}
