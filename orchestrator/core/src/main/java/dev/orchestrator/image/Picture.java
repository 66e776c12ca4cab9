package dev.orchestrator.image;

import com.pngencoder.PngEncoder;
import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.helper.ReadCalls.Layer;
import dev.orchestrator.contract.result.Results.Screenshot;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Pixels as {@code 0xRRGGBB}, row by row. Java2D would draw these, but connects the host's JVM to a display to do so. */
public final class Picture {
    private static final int RGB = 0xFFFFFF;
    private static final int BEHIND_SHADOWS = 0xF0F0F0;

    private final int width;
    private final int height;
    private final int[] pixels;

    private List<Bounds> popups = List.of();

    Picture(int width, int height) {
        this.width = width;
        this.height = height;
        this.pixels = new int[width * height];
    }

    /** A window with its popups over it. */
    public static Picture compose(List<Layer> layers, ByteBuffer raw) {
        Bounds size = layers.get(0).bounds();
        Picture picture = new Picture(size.width(), size.height());
        if (layers.get(0).translucent()) {
            Arrays.fill(picture.pixels, BEHIND_SHADOWS);
        }
        layers.forEach(layer -> picture.paint(layer, raw.order(ByteOrder.LITTLE_ENDIAN)));
        picture.popups = layers.stream().skip(1).map(Layer::bounds).toList();
        return picture;
    }

    public Bounds bounds() {
        return new Bounds(0, 0, width, height);
    }

    /** Whether a popup lies over the middle of this area. */
    public boolean isUnderPopup(Bounds area) {
        Point middle = Point.centreOf(area);
        return popups.stream().anyMatch(popup -> popup.contains(middle.x(), middle.y()));
    }

    public boolean looksLike(Picture other) {
        return width == other.width && Arrays.equals(pixels, other.pixels);
    }

    public Picture crop(Bounds part) {
        Picture cropped = new Picture(part.width(), part.height());
        for (int y = 0; y < part.height(); y++) {
            System.arraycopy(pixels, (part.y() + y) * width + part.x(), cropped.pixels, y * part.width(), part.width());
        }
        return cropped;
    }

    /** Each new pixel is the mean of the area that it covers, which keeps small text legible. */
    public Picture shrink(int newWidth, int newHeight) {
        return newWidth == width && newHeight == height
                ? this
                : narrowAndTurn(newWidth).narrowAndTurn(newHeight);
    }

    public Screenshot encode() {
        int[] masks = {0xFF0000, 0xFF00, 0xFF};
        DataBuffer data = new DataBufferInt(pixels, pixels.length);
        BufferedImage image = new BufferedImage(
                new DirectColorModel(24, masks[0], masks[1], masks[2]),
                Raster.createPackedRaster(data, width, height, width, masks, null),
                false,
                null);
        byte[] png = new PngEncoder()
                .withBufferedImage(image)
                .withCompressionLevel(1)
                .toBytes();
        return new Screenshot("image/png", width, height, Base64.getEncoder().encodeToString(png), null);
    }

    int at(int x, int y) {
        return pixels[y * width + x];
    }

    void fill(Bounds area, int colour) {
        Bounds inside = area.intersection(bounds());
        for (int y = inside.y(); y < inside.bottom() && !inside.isEmpty(); y++) {
            Arrays.fill(pixels, y * width + inside.x(), y * width + inside.right(), colour);
        }
    }

    /** Shrinks the rows and writes them as columns, so that doing it twice shrinks both ways. */
    private Picture narrowAndTurn(int newWidth) {
        Picture turned = new Picture(/* width= */ height, /* height= */ newWidth);
        for (int x = 0; x < newWidth; x++) {
            // In 256ths of an old pixel.
            int from = (int) (256L * x * width / newWidth);
            int to = (int) (256L * (x + 1) * width / newWidth);
            int first = from >> 8;
            int[] weights = new int[((to - 1) >> 8) - first + 1];
            int given = 0;
            for (int index = 0; index < weights.length; index++) {
                weights[index] = (Math.min(to, (first + index + 1) << 8) - from) * 256 / (to - from) - given;
                given += weights[index];
            }
            for (int y = 0; y < height; y++) {
                int redAndBlue = 0x800080;
                int green = 0x8000;
                for (int index = 0; index < weights.length; index++) {
                    int pixel = pixels[y * width + first + index];
                    redAndBlue += (pixel & 0xFF00FF) * weights[index];
                    green += (pixel & 0xFF00) * weights[index];
                }
                turned.pixels[x * height + y] = ((redAndBlue >>> 8) & 0xFF00FF) | ((green >>> 8) & 0xFF00);
            }
        }
        return turned;
    }

    private void paint(Layer layer, ByteBuffer raw) {
        Bounds place = layer.bounds();
        Bounds inside = place.intersection(bounds());
        int[] masks = layer.masks().stream().mapToInt(Integer::intValue).toArray();
        boolean usual = masks[0] == 0xFF0000 && masks[2] == 0xFF;
        int bytes = layer.bitsPerPixel() / 8;
        for (int y = inside.y(); y < inside.bottom(); y++) {
            int source = layer.offset() + (y - place.y()) * layer.stride() + (inside.x() - place.x()) * bytes;
            for (int x = inside.x(); x < inside.right(); x++, source += bytes) {
                int pixel = bytes == 4 ? raw.getInt(source) : raw.getShort(source);
                int colour = usual
                        ? pixel & RGB
                        : (channel(pixel, masks[0]) << 16) | (channel(pixel, masks[1]) << 8) | channel(pixel, masks[2]);
                int index = y * width + x;
                pixels[index] = layer.translucent() ? over(colour, pixel >>> 24, pixels[index]) : colour;
            }
        }
    }

    private static int channel(int pixel, int mask) {
        int shift = Integer.numberOfTrailingZeros(mask);
        return ((pixel & mask) >>> shift) * 255 / (mask >>> shift);
    }

    private static int over(int colour, int alpha, int behind) {
        int through = 255 - alpha;
        return (colour
                        + ((((behind & 0xFF00FF) * through) >>> 8) & 0xFF00FF)
                        + ((((behind & 0xFF00) * through) >>> 8) & 0xFF00))
                & RGB;
    }
}
