package dev.roundtrip.sandbox.label;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.sandbox.core.Shipment;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Draws a label of 4 by 6 inches with its tracking code. It holds no text that a user wrote. */
public final class LabelFiles {
  /** At the 203 dots an inch of a thermal printer. */
  private static final int WIDTH = 812;

  private static final int HEIGHT = 1218;
  private static final int MARGIN = 70;
  private static final int LINE_HEIGHT = 70;
  private static final int BARS_TOP = 500;
  private static final int BARS_HEIGHT = 240;
  private static final int NARROW_BAR = 2;

  private static final String CODE_39 = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-. *";

  /** Which of a character's five bars are wide, by its place among ten. */
  private static final List<String> WIDE_BARS =
      List.of(
          "10001", "01001", "11000", "00101", "10100", "01100", "00011", "10010", "01010", "00110");

  private LabelFiles() {}

  public static byte[] of(Shipment label, LabelFormat format) {
    return switch (format) {
      case PDF -> pdf(label).getBytes(US_ASCII);
      case PNG -> png(label);
      case ZPL -> zpl(label).getBytes(US_ASCII);
    };
  }

  private static List<String> lines(Shipment label) {
    return List.of(
        "SANDBOX - NOT FOR POSTING",
        label.booked().rate().spelling() + (label.booked().isReturn() ? " RETURN" : ""),
        label.trackingCode());
  }

  /** The black columns of the tracking code in Code 39. */
  private static BitSet bars(Shipment label) {
    BitSet black = new BitSet(WIDTH);
    int x = MARGIN;
    for (int place : ("*" + label.trackingCode() + "*").chars().map(CODE_39::indexOf).toArray()) {
      int wideSpace = (place / 10 + 1) % 4;
      for (int bar = 0; bar < 5; bar++) {
        int end = x + NARROW_BAR * (WIDE_BARS.get(place % 10).charAt(bar) == '1' ? 3 : 1);
        black.set(x, end);
        x = end + NARROW_BAR * (bar == wideSpace ? 3 : 1);
      }
    }
    return black;
  }

  private static String zpl(Shipment label) {
    StringBuilder zpl = new StringBuilder("^XA\n");
    int y = MARGIN;
    for (String line : lines(label)) {
      zpl.append(String.format(Locale.ROOT, "^FO%d,%d^A0N,40,40^FD%s^FS\n", MARGIN, y, line));
      y += LINE_HEIGHT;
    }
    return zpl
        + String.format(
            Locale.ROOT,
            "^FO%d,%d^BY%d^B3N,N,%d,N,N^FD%s^FS\n^XZ\n",
            MARGIN,
            BARS_TOP,
            NARROW_BAR,
            BARS_HEIGHT,
            label.trackingCode());
  }

  /** Only the bars, because a server may have no fonts. */
  private static byte[] png(Shipment label) {
    BitSet bars = bars(label);
    BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_BYTE_BINARY);
    for (int y = 0; y < HEIGHT; y++) {
      boolean inBars = y >= BARS_TOP && y < BARS_TOP + BARS_HEIGHT;
      for (int x = 0; x < WIDTH; x++) {
        image.getRaster().setSample(x, y, 0, inBars && bars.get(x) ? 0 : 1);
      }
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }

  private static String pdf(Shipment label) {
    StringBuilder page = new StringBuilder("0.3547 0 0 0.3547 0 0 cm\n");
    int y = HEIGHT - MARGIN;
    for (String line : lines(label)) {
      y -= LINE_HEIGHT;
      page.append(String.format(Locale.ROOT, "BT /F 40 Tf %d %d Td (%s) Tj ET\n", MARGIN, y, line));
    }
    int bottom = HEIGHT - BARS_TOP - BARS_HEIGHT;
    bars(label).stream()
        .forEach(
            x ->
                page.append(String.format(Locale.ROOT, "%d %d 1 %d re\n", x, bottom, BARS_HEIGHT)));
    page.append('f');
    return pdfOf(
        List.of(
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 288 432]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
            String.format(
                Locale.ROOT, "<</Length %d>>\nstream\n%s\nendstream", page.length(), page),
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"));
  }

  private static String pdfOf(List<String> objects) {
    int size = objects.size() + 1;
    StringBuilder file = new StringBuilder("%PDF-1.4\n");
    StringBuilder index =
        new StringBuilder(String.format(Locale.ROOT, "xref\n0 %d\n0000000000 65535 f \n", size));
    for (int number = 1; number < size; number++) {
      index.append(String.format(Locale.ROOT, "%010d 00000 n \n", file.length()));
      file.append(
          String.format(Locale.ROOT, "%d 0 obj\n%s\nendobj\n", number, objects.get(number - 1)));
    }
    return String.format(
        Locale.ROOT,
        "%s%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n",
        file,
        index,
        size,
        file.length());
  }
}
