package dev.orchestrator.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orchestrator.contract.element.Bounds;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageSpaceTest {
    @Test
    void leavesASmallWindowAtItsSize() {
        ImageSpace space = ImageSpace.of(new Bounds(40, 50, 800, 600));

        assertThat(space).isEqualTo(new ImageSpace(800, 600, 800, 600));
        assertThat(space.toWindow(799.9, 0)).isEqualTo(new Point(799, 0));
    }

    @ParameterizedTest
    @CsvSource({
        "1920, 1080, 1429, 804",
        "3840, 2160, 1429, 804",
        "2000, 2000, 1072, 1072",
        "3136, 200, 1568, 100",
        "1, 30000, 1, 1568",
        "0, 0, 1, 1"
    })
    void shrinksToTheLongestSideAndTheMostPixels(int windowWidth, int windowHeight, int width, int height) {
        assertThat(ImageSpace.of(new Bounds(0, 0, windowWidth, windowHeight)))
                .extracting(ImageSpace::width, ImageSpace::height)
                .containsExactly(width, height);
    }

    @ParameterizedTest
    @CsvSource({"800, 600", "1569, 700", "1920, 1080", "3840, 2160"})
    void leadsFromTheMiddleOfAnElementsImageBackIntoTheElement(int width, int height) {
        ImageSpace space = ImageSpace.of(new Bounds(0, 0, width, height));

        assertThat(IntStream.rangeClosed(0, width - 8)
                        .mapToObj(x -> new Bounds(x, x * (height - 8) / (width - 8), 8, 8)))
                .allMatch(element -> {
                    Point seen = Point.centreOf(space.toImage(element));
                    Point clicked = space.toWindow(seen.x(), seen.y());
                    return element.contains(clicked.x(), clicked.y());
                });
        assertThat(space.toWindow(new Bounds(0, 0, space.width(), space.height())))
                .isEqualTo(new Bounds(0, 0, width, height));
    }

    @ParameterizedTest
    @CsvSource({"1429, 0", "0, 804"})
    void refusesAPointOutsideTheImage(double x, double y) {
        assertThatThrownBy(() -> ImageSpace.of(new Bounds(0, 0, 1920, 1080)).toWindow(x, y))
                .hasMessageStartingWith("invalid_argument")
                .hasMessageContaining("1429 by 804");
    }
}
