package dev.roundtrip.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.tables.Wording.Controls;
import dev.roundtrip.tables.Wording.Language;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final Column SKU = Column.named("sku", "商品コード");
  private static final Column VALUE = Column.named("unitPrice");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sku,unitPrice\nA,2.5\nB,1234\n",
        "\uFEFFSKU;Unit Price\r\nA;2,5\r\nB;1.234\r\n",
        "unit_price\tsku\n2.5\tA\n1,234\tB",
        "sep=;\nPrices, \"May\"\n\nsku;unitPrice;\n;;\n A ;2,5;\n# a note\nB;1 234;\nTotal;1236,5;\n",
        "\"sku\";\"unitPrice\"\n\"A\";\"2.5\"\n\"sku\";\"unitPrice\"\n\"B\";\"１，２３４\"\n",
        "{\"sku\":\"A\",\"unitPrice\":2.5}\n\n{\"unit_price\":\"1234\",\"x\":[{}],\"SKU\":\"B\"}\n",
        "[{\"sku\":\"A\",\"unitPrice\":2.5},\n{\"sku\":\"B\",\"unitPrice\":1234}]"
      })
  void everyWayOfSavingGivesTheSameRows(String text) throws IOException {
    assertThat(prices(file(text), ReadOptions.DEFAULT)).containsExactly("A 2.5", "B 1234");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sku;unitPrice/A;1.234             | line 2: unitPrice "1.234" may have a decimal mark
          sku;unitPrice/A;1,5/B;1.5/C;1,234 | line 4: unitPrice "1,234" may have a decimal mark
          sku,unitPrice/A,1,50              | line 2: the row has 3 cells and the header has 2
          sku,unitPrice,note/A,1,x/B,1      | line 3: the row has 2 cells
          sku,unitPrice/A,1/B,"2/C,3        | line 3: a quotation mark
          sku,unitPrice/A,NaN               | line 2: unitPrice "NaN" is not a number
          sku,unitPrice/A,e-5               | is not a number
          sku,unitPrice/A,10²               | is not a number
          sku,unitPrice/,1                  | line 2: sku is empty
          sku,unitPrice/4.9E+12,1           | was spoilt by a spreadsheet
          sku,unitPrice/"536,365",1         | was spoilt by a spreadsheet
          sku,SKU,unitPrice/A,B,1           | two columns are named sku
          sku,cost/A,1                      | no column named unitPrice. Its header seems to be: sku, cost
          {"sku":"A","unitPrice":1}/{"sku"  | line 2: this is not valid JSON
          {"sku":"A","unitPrice":1e999999}  | is not a number
          /                                 | is empty
          """)
  void whatIsWrongOrAmbiguousIsRefusedWithItsLine(String lines, String message) throws IOException {
    Path file = file(lines.replace('/', '\n'));
    assertThatThrownBy(() -> prices(file, ReadOptions.DEFAULT))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "£2.55|GBP|2.55",
        "-£2.55|GBP|-2.55",
        "(2.55)|GBP|-2.55",
        "2,55 €|EUR|2.55",
        "US $2.55|USD|2.55",
        "￥1,200|JPY|1200",
        "1,200円|JPY|1200",
        "0.001|GBP|0.001",
        "1.2345E+03|GBP|1234.5",
        "1.23450E+03|GBP|1234.50",
        "1.234E+02|GBP|123.4",
        "1,234E+02|GBP|123.4",
        "1,23,456.5|INR|123456.5"
      })
  void moneyMayCarryItsOwnSign(String cell, Currency currency, BigDecimal amount)
      throws IOException {
    assertThat(only(cell).money(VALUE, currency)).isEqualTo(amount);
  }

  @Test
  void moneyInAnotherCurrencyIsRefused() {
    assertThatThrownBy(() -> only("$2.55").money(VALUE, Currency.getInstance("GBP")))
        .hasMessageContaining("is not an amount of GBP");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-25T00:30:00Z", "2024-03-25 09:30", "2024/3/25 9:30:00", "25.03.2024 09:30",
        "3/25/2024 9:30 AM", "2024-03-25 06:00:00 +0530", "2024年3月25日 9:30", "25 Mar 2024 09:30",
        "Mon, 25 Mar 2024 00:30:00 GMT", "March 25, 2024 9:30 am", "1711326600", "1711326600000",
        "2024年3月25日 9時30分00秒", "2024/3/25(月) 午前 9:30:00", "令和6年3月25日（月）午前9時30分", "R6.3.25 9:30",
        "45376.3958333333", "2024-03-25T09:30:00.000+09:00[Asia/Tokyo]"
      })
  void timesAreReadInTheirUsualSpellings(String cell) throws IOException {
    assertThat(only(cell).time(VALUE, ZoneId.of("Asia/Tokyo"))).isEqualTo("2024-03-25T00:30:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "午後 11:32:29,23:32:29",
    "午後0時5分,12:05",
    "午前 12:05,00:05",
    "9:05 PM,21:05",
    "0.75,18:00"
  })
  void aTimeOfDayMayHaveAColumnOfItsOwn(String cell, String clock) throws IOException {
    List<Row> rows = new ArrayList<>();
    Table.open(file("sku,unitPrice\n2024/3/25," + cell), ReadOptions.DEFAULT, VALUE)
        .forEach(rows::add);
    assertThat(rows.get(0).time(SKU, VALUE, ZoneId.of("UTC")))
        .isEqualTo(LocalDateTime.parse("2024-03-25T" + clock).toInstant(ZoneOffset.UTC));
  }

  @Test
  void faultsAreWordedForTheirReader() throws IOException {
    Path file = file("商品コード;unitPrice\nA;1.234\n;1\n");
    RefusedFileException refusal =
        catchThrowableOfType(RefusedFileException.class, () -> prices(file, ReadOptions.DEFAULT));

    assertThat(refusal.sentences(new Wording(Language.JA, Controls.FORM, "a.csv")))
        .containsExactly(
            "a.csv に 2 件の問題があります。",
            "2行目：「unitPrice」列の「1.234」は、小数点か桁区切りかを判定できません。「小数点」を指定してください。",
            "3行目：「商品コード」列が空です。");
    assertThat(refusal.in(new Wording(Language.EN, Controls.QUERY, "It")))
        .contains("Give decimal=point or comma.");
  }

  @Test
  void theListOfFaultsIsBounded() throws IOException {
    Path file = file("sku,unitPrice\n" + "A,x\nB,1\n".repeat(11_000));
    assertThatThrownBy(() -> prices(file, ReadOptions.DEFAULT))
        .message()
        .contains("11,000 faults", "Likewise 10,999 more, on lines 4, 6, ", "202, …")
        .hasSizeLessThan(1000);
  }

  @Test
  void aChosenColumnMustBeForAKnownFieldAndInTheFile() throws IOException {
    Path file = file("sku,unitPrice,Net\nA,1,2");
    assertThat(prices(file, choosing("unit price=net"))).containsExactly("A 2");
    assertThatThrownBy(() -> prices(file, choosing("cost=Net")))
        .hasMessageContainingAll("field named cost", "sku, unitPrice");
    assertThatThrownBy(() -> prices(file, choosing("unitPrice=Gross")))
        .hasMessageContaining("no column named Gross");
  }

  @Test
  void everySheetThatFitsCanBeOneTable() throws IOException {
    Table table =
        Table.openEverySheet(
            workbook("May", "June"), ReadOptions.DEFAULT, List.of(), List.of(List.of(SKU)));
    assertThatThrownBy(() -> table.forEach(row -> row.wholeNumber(VALUE)))
        .hasMessageContainingAll("4 faults", "sheet May, line 4", "sheet June, line 6");
    assertThat(table.notes().sentences(Wording.PLAIN))
        .singleElement()
        .asString()
        .endsWith("has 3 sheets. These were read: May, June.");
  }

  private static ReadOptions choosing(String headers) {
    return ReadOptions.DEFAULT.choosing(ColumnChoices.parse(headers, ""));
  }

  @Test
  void anotherRowSettlesWhetherTheDayComesFirst() throws IOException {
    List<Instant> times = new ArrayList<>();
    Table.open(file("unitPrice\n01/02/2024\n13/02/2024"), ReadOptions.DEFAULT, VALUE)
        .forEach(row -> times.add(row.time(VALUE, ZoneId.of("UTC"))));
    assertThat(times.get(0)).isEqualTo("2024-02-01T00:00:00Z");
    assertThatThrownBy(() -> only("01/02/2024").time(VALUE, ZoneId.of("UTC")))
        .hasMessageContaining("--dates");
  }

  @Test
  void anotherEncodingMustBeNamedUnlessTheFileHasAMark() throws IOException {
    Charset japanese = Charset.forName("windows-31j");
    String text = "商品コード,unitPrice\n髙①,5\n";
    Path file = Files.writeString(folder.resolve("sjis.csv"), text, japanese);
    assertThatThrownBy(() -> prices(file, ReadOptions.DEFAULT)).hasMessageContaining("--encoding");
    assertThat(prices(file, new ReadOptions(japanese, null, null, null))).containsExactly("髙① 5");

    Files.writeString(file, text, java.nio.charset.StandardCharsets.UTF_16);
    assertThat(prices(file, ReadOptions.DEFAULT)).containsExactly("髙① 5");
  }

  @Test
  void aWorkbookIsReadAsItIsShown() throws IOException {
    assertThat(prices(workbook("May"), ReadOptions.DEFAULT))
        .containsExactly("4901234567894 2.55", "B 1.234");
  }

  @Test
  void twoSheetsThatBothFitNeedAChoice() throws IOException {
    Path file = workbook("May", "June");
    assertThatThrownBy(() -> prices(file, ReadOptions.DEFAULT)).hasMessageContaining("May, June");
    assertThat(prices(file, new ReadOptions(UTF_8, null, null, "june"))).hasSize(2);
  }

  @Test
  void aZipBombAndAHugeCellAreRefused() throws IOException {
    Path bomb = folder.resolve("bomb.xlsx");
    try (var zip = new ZipOutputStream(Files.newOutputStream(bomb))) {
      zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
      zip.write(new byte[30 << 20]);
    }
    assertThatThrownBy(() -> prices(bomb, ReadOptions.DEFAULT)).hasMessageContaining("unpacks to");

    Path wide = file("sku,unitPrice\nA,1\n" + "B".repeat(3_000_000) + ",1");
    assertThatThrownBy(() -> prices(wide, ReadOptions.DEFAULT))
        .hasMessageContainingAll("line 3", "1,000,000 characters");
  }

  @Test
  void writtenCsvHasAMarkAndNoFormula() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SpreadsheetCsv csv = new SpreadsheetCsv(bytes, "質問", "n")) {
      csv.row("=1+1", -2);
      csv.row(" @x", null);
    }
    assertThat(bytes.toString(UTF_8))
        .isEqualTo("\uFEFF\"質問\",\"n\"\r\n\"'=1+1\",\"-2\"\r\n\"' @x\",\r\n");
  }

  private Path workbook(String... sheets) throws IOException {
    Path file = folder.resolve("prices.xlsx");
    try (var out = Files.newOutputStream(file);
        Workbook workbook = new Workbook(out, "test", "1.0")) {
      workbook.newWorksheet("Notes").value(0, 0, "Nothing here");
      for (String name : sheets) {
        Worksheet sheet = workbook.newWorksheet(name);
        sheet.value(0, 0, "Prices");
        sheet.value(2, 1, "SKU");
        sheet.value(2, 2, "Unit price");
        sheet.value(3, 1, 4901234567894L);
        sheet.value(3, 2, new BigDecimal("2.5499999999999998"));
        sheet.value(5, 1, "B");
        sheet.value(5, 2, 1.234);
      }
    }
    return file;
  }

  private Row only(String cell) throws IOException {
    List<Row> rows = new ArrayList<>();
    Table.open(file("sku\tunitPrice\nA\t" + cell), ReadOptions.DEFAULT, VALUE).forEach(rows::add);
    return rows.get(0);
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("prices.csv"), text);
  }

  private static List<String> prices(Path file, ReadOptions options) {
    List<String> prices = new ArrayList<>();
    Table.open(file, options, SKU, VALUE)
        .forEach(
            row ->
                prices.add(
                    row.id(SKU) + " " + row.decimal(VALUE).stripTrailingZeros().toPlainString()));
    return prices;
  }
}
