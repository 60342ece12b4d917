package dev.roundtrip.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.tables.ColumnChoices;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StockFileTest {
  @TempDir Path folder;

  @Test
  void shopifysNewCountWinsAndWhatHasNoCountIsNamed() throws IOException {
    StockFile file =
        read(
            """
            Handle,Title,SKU,Location,Available (not editable),On hand (current),On hand (new)
            bowl,Bowl,BOWL,Attic,18,20,0
            jug,Jug,'007,Attic,6,6,
            fork,Fork,FORK,Attic,-1,-1,
            bag,Bag,BAG,Shed,not stocked,not stocked,
            box,Box,,Attic,2,2,
            pin,Pin,PIN,Attic,1,1,
            pins,Pins,PIN,Attic,9,9,
            """);

    assertThat(counts(file)).containsExactly("east BOWL 0", "east 007 6", "east FORK 0");
    assertThat(String.join("\n", file.notes().sentences(Wording.PLAIN)))
        .containsSubsequence(
            "line 4: FORK is oversold at -1",
            "line 5: BAG is not stocked",
            "line 6: \"Box\" has no SKU",
            "line 8: PIN is also on line 7",
            "has one location, Attic. Its counts go to the warehouse east");
  }

  @Test
  void shopifysProductsWithoutATrackerNeverRunOut() throws IOException {
    StockFile file =
        read(
            """
            Handle,Title,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy
            bowl,Bowl,BOWL,shopify,4,continue
            bowl,,,,,
            song,Song,SONG,,0,deny
            """);

    assertThat(counts(file)).containsExactly("east BOWL 4", "east SONG null");
    assertThat(file.notes().sentences(Wording.PLAIN).get(0)).contains("BOWL may be back-ordered");
  }

  @Test
  void wooCommercesEmptyCountMeansThatStockIsNotManaged() throws IOException {
    StockFile file =
        read(
            """
            ID,Type,SKU,Name,In stock?,Stock,Low stock amount
            1,variable,HAT,Hat,1,,
            2,variation,HAT-S,Hat - S,1,8,2
            3,variation,HAT-L,Hat - L,1,parent,
            4,"simple, virtual",SONG,Song,1.0,,
            5,simple,GONE,Gone,0,,
            6,simple,LATE,Late,backorder,'-3,
            """);

    assertThat(counts(file))
        .containsExactly("east HAT-S 8", "east SONG null", "east GONE 0", "east LATE 0");
    assertThat(String.join("\n", file.notes().sentences(Wording.PLAIN)))
        .contains("line 2: HAT has no count", "line 4: HAT-L shares");
  }

  @Test
  void severalLocationsAreWarehousesOnlyIfTheUserSaysSo() throws IOException {
    String text = "sku,onHand,Location\nA,1,Osaka\nB,2,Kobe\n";

    assertThatThrownBy(() -> read(text))
        .hasMessageContainingAll("Osaka, Kobe", "--column warehouse=Location");
    assertThat(counts(read(text, "warehouse=Location", "")))
        .containsExactly("Osaka A 1", "Kobe B 2");
    assertThat(counts(read(text, "", "Location"))).containsExactly("east A 1", "east B 2");
  }

  @Test
  void aSecondCountStopsTheImportAndOtherColumnsAreNamed() throws IOException {
    String text = "sku,stock,Counted,Colour,Min stock\nA,9,0,red,2\n";

    assertThatThrownBy(() -> read(text)).hasMessageContaining("\"Counted\" is not read");
    StockFile file = read(text, "onHand=Counted", "stock");
    assertThat(counts(file)).containsExactly("east A 0");
    assertThat(file.notes().sentences(Wording.PLAIN))
        .singleElement()
        .asString()
        .endsWith("not imported: Colour, Min stock.");
  }

  @Test
  void everyFaultIsListedAtOnceInAFewLines() {
    String rows = IntStream.range(0, 225).mapToObj(n -> "S" + n + ",\n").collect(joining());

    assertThatThrownBy(() -> read("sku,onHand\n" + rows + "A,-1\n,many\n"))
        .message()
        .hasLineCount(6)
        .containsSubsequence(
            "has 228 faults:",
            "line 2: onHand is empty.",
            "Likewise 224 more, on lines 3-226.",
            "line 227: onHand \"-1\" is negative",
            "line 228: sku is empty",
            "line 228: onHand \"many\" is not a number");
  }

  private StockFile read(String text) throws IOException {
    return read(text, "", "");
  }

  private StockFile read(String text, String headers, String ignored) throws IOException {
    return StockFile.read(
        Files.writeString(folder.resolve("stock.csv"), text),
        ReadOptions.DEFAULT.choosing(ColumnChoices.parse(headers, ignored)),
        "east");
  }

  private static List<String> counts(StockFile file) {
    return file.counts().stream()
        .map(it -> it.warehouse() + " " + it.sku() + " " + it.onHand())
        .toList();
  }
}
