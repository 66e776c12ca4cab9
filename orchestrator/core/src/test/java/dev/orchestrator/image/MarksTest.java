package dev.orchestrator.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.image.Marks.Mark;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarksTest {
    private final Picture picture = new Picture(400, 300);

    @ParameterizedTest
    @CsvSource({"1, 20", "100, 28", "1000, 40"})
    void keepsTheTagsOfAGridOfSmallButtonsApart(int firstNumber, int side) {
        assertApart(IntStream.range(0, 40)
                .mapToObj(index ->
                        new Mark(firstNumber + index, new Bounds(index % 8 * side, index / 8 * side, side, side)))
                .toList());
    }

    @Test
    void keepsTheTagsOfElementsInTheSamePlaceApart() {
        assertApart(IntStream.rangeClosed(1, 6)
                .mapToObj(number -> new Mark(number, new Bounds(50, 50, 100, 30)))
                .toList());
    }

    @Test
    void keepsTagsInsideThePicture() {
        List<Bounds> tags = Marks.draw(
                picture,
                List.of(new Mark(123, new Bounds(398, 298, 50, 50)), new Mark(4, new Bounds(-20, -20, 22, 22))));

        assertThat(tags)
                .hasSize(2)
                .allMatch(tag -> tag.intersection(picture.bounds()).equals(tag));
    }

    @Test
    void putsATagWhereItHidesNoText() {
        Bounds text = new Bounds(50, 50, 40, 20);
        IntStream.range(0, 20).forEach(stroke -> picture.fill(new Bounds(50 + 2 * stroke, 50, 1, 20), 0xFFFFFF));

        Bounds tag = Marks.draw(picture, List.of(new Mark(12, new Bounds(50, 50, 100, 20))))
                .get(0);

        assertThat(tag.intersection(text).isEmpty()).isTrue();
        assertThat(picture.at(tag.x(), tag.y() + 5)).isNotZero();
    }

    private void assertApart(List<Mark> marks) {
        List<Bounds> tags = Marks.draw(picture, marks);

        assertThat(tags)
                .hasSameSizeAs(marks)
                .allSatisfy(tag -> assertThat(tags)
                        .filteredOn(other -> !tag.intersection(other).isEmpty())
                        .containsExactly(tag));
    }
}
