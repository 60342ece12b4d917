package dev.roundtrip.cli.orderfiles;

import static java.util.Map.entry;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Map;

/** EC-CUBE 4's order export. Postage, fees and discounts are rows too, with no product code. */
final class EcCube implements Layout {
  private static final Column ITEM_NAME = Column.named("商品名", "明細区分(名称)");
  private static final Column GIVEN_NAME = Column.named("配送先_お名前(名)");
  private static final int POSTAL_CODE_DIGITS = 7;

  @Override
  public String name() {
    return "EC-CUBE";
  }

  @Override
  public Map<Field, Column> columns() {
    return Map.ofEntries(
        entry(Field.ORDER_ID, Column.named("注文番号", "注文ID")),
        entry(Field.SKU, Column.named("商品コード")),
        entry(Field.QUANTITY, Column.named("個数")),
        entry(Field.GOODS, Column.named("明細区分(ID)", "明細区分(名称)")),
        entry(Field.STATUS, Column.named("対応状況(ID)", "対応状況(名称)")),
        entry(Field.TOTAL, Column.named("支払合計")),
        entry(Field.CUSTOMER, Column.named("会員ID")),
        entry(Field.NAME, Column.named("配送先_お名前(姓)")),
        entry(Field.STATE, Column.named("配送先_都道府県(名称)")),
        entry(Field.CITY, Column.named("配送先_住所1")),
        entry(Field.LINE1, Column.named("配送先_住所2")),
        entry(Field.LINE2, Column.named("配送先_会社名")),
        entry(Field.POSTAL_CODE, Column.named("配送先_郵便番号")),
        entry(Field.PHONE, Column.named("配送先_TEL")));
  }

  @Override
  public List<Field> required() {
    return List.of(
        Field.ORDER_ID, Field.SKU, Field.QUANTITY, Field.GOODS, Field.TOTAL, Field.STATUS);
  }

  @Override
  public String status(Sheet sheet, Row row) {
    String status = row.text(sheet.column(Field.STATUS));
    return switch (status.replaceFirst("\\.0$", "")) {
      case "1" -> "新規受付";
      case "3" -> "注文取消し";
      case "4" -> "対応中";
      case "5" -> "発送済み";
      case "6" -> "入金済み";
      case "7" -> "決済処理中";
      case "8" -> "購入処理中";
      case "9" -> "返品";
      default -> status;
    };
  }

  @Override
  public String sku(Sheet sheet, Row row) {
    return row.id(row.has(sheet.column(Field.SKU)) ? sheet.column(Field.SKU) : ITEM_NAME);
  }

  @Override
  public boolean goods(Sheet sheet, Row row) {
    Column kind = sheet.column(Field.GOODS);
    return Character.isDigit(row.text(kind).charAt(0))
        ? row.wholeNumber(kind) == 1
        : row.text(kind).equals("商品");
  }

  @Override
  public String usualCurrency() {
    return "JPY";
  }

  @Override
  public void amend(Sheet sheet, Row row, Map<Field, String> facts) {
    facts.putIfAbsent(Field.COUNTRY, "JP");
    row.optionalText(GIVEN_NAME)
        .ifPresent(given -> facts.merge(Field.NAME, given, (family, own) -> family + " " + own));
    // The codes are written without a hyphen, so a spreadsheet drops their leading zeros.
    facts.computeIfPresent(
        Field.POSTAL_CODE,
        (field, code) ->
            code.matches("[0-9]{5,6}")
                ? "0".repeat(POSTAL_CODE_DIGITS - code.length()) + code
                : code);
  }
}
