package dev.orchestrator.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.helper.ReadCalls.Layer;
import dev.orchestrator.contract.result.Results.Screenshot;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PictureTest {
    private static final List<Integer> USUAL = List.of(0xFF0000, 0xFF00, 0xFF);

    @Test
    void readsSixteenBitPixelsInPaddedRows() {
        Layer layer = new Layer(new Bounds(0, 0, 3, 2), 0, 8, 16, List.of(0xF800, 0x07E0, 0x001F), false);

        assertThat(pixels(Picture.compose(List.of(layer), raw(0x07E0_F800, 0x1234_001F, 0x0000_FFFF, 0x1234_F81F))))
                .containsExactly(0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0, 0xFF00FF);
    }

    @Test
    void readsThirtyBitPixels() {
        Layer layer = new Layer(new Bounds(0, 0, 3, 1), 0, 12, 32, List.of(0x3FF00000, 0xFFC00, 0x3FF), false);

        assertThat(pixels(Picture.compose(List.of(layer), raw(0xFFF00000, 0xFFC00, 0x200))))
                .containsExactly(0xFF0000, 0x00FF00, 0x00007F);
    }

    @Test
    void drawsThePartOfAPopupThatIsOverItsWindow() {
        Layer window = new Layer(new Bounds(0, 0, 2, 1), 0, 8, 32, USUAL, false);
        Layer popup = new Layer(new Bounds(-1, 0, 2, 1), 8, 8, 32, USUAL, false);

        assertThat(pixels(Picture.compose(List.of(window, popup), raw(1, 2, 3, 4))))
                .containsExactly(4, 2);
    }

    @Test
    void shrinksToTheMeanOfWhatEachPixelCovers() {
        Layer layer = new Layer(new Bounds(0, 0, 4, 2), 0, 16, 32, USUAL, false);
        Picture picture = Picture.compose(List.of(layer), raw(0x800000, 0x008000, 9, 9, 0x000080, 0, 9, 9));

        assertThat(pixels(picture.shrink(2, 1))).containsExactly(0x202020, 9);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 0xFFFFFF, 0x123456})
    void keepsAFlatColourAtAnUnevenScale(int colour) {
        Picture picture = new Picture(101, 53);
        picture.fill(picture.bounds(), colour);

        assertThat(pixels(picture.shrink(37, 19))).hasSize(37 * 19).containsOnly(colour);
    }

    @Test
    void encodesACropAsAPngOfTheSamePixels() throws IOException {
        Picture picture = new Picture(10, 10);
        picture.fill(new Bounds(5, 6, 1, 1), 0x123456);

        Screenshot shot = picture.crop(new Bounds(4, 6, 3, 1)).encode();

        BufferedImage decoded =
                ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(shot.data())));
        assertThat(shot)
                .extracting(Screenshot::mimeType, Screenshot::width, Screenshot::height)
                .containsExactly("image/png", 3, 1);
        assertThat(decoded.getRGB(0, 0, 3, 1, null, 0, 3)).containsExactly(0xFF000000, 0xFF123456, 0xFF000000);
    }

    private static ByteBuffer raw(int... words) {
        ByteBuffer raw = ByteBuffer.allocate(4 * words.length).order(ByteOrder.LITTLE_ENDIAN);
        raw.asIntBuffer().put(words);
        return raw;
    }

    private static int[] pixels(Picture picture) {
        int width = picture.bounds().width();
        return IntStream.range(0, width * picture.bounds().height())
                .map(index -> picture.at(index % width, index / width))
                .toArray();
    }
}
