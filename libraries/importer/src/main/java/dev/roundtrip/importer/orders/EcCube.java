package dev.roundtrip.importer.orders;

import static java.util.Map.entry;

import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.Row;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** EC-CUBE 4's order export. Postage, fees and discounts are rows too, with no product code. */
final class EcCube implements Layout {
  private static final Column ITEM_NAME = Column.named("商品名", "明細区分(名称)");
  private static final Column GIVEN_NAME = Column.named("配送先_お名前(名)");

  /** The buyer's own address, the parts of the total, and codes whose names are read. */
  private static final Pattern FAMILIAR =
      Pattern.compile(
          "郵便番号|住所 [12]|都道府県 .*|.*id|小計|値引き|送料|税金|合計|価格|税率|(対応状況|明細区分) 名称"
              + "|配送先 お名前 (セイ|メイ)|出荷伝票番号|出荷メール送信日");

  @Override
  public String name() {
    return "EC-CUBE";
  }

  @Override
  public Map<OrderField, Column> columns() {
    return Map.ofEntries(
        entry(OrderField.ORDER_ID, Column.named("注文番号", "注文ID")),
        entry(OrderField.SKU, Column.named("商品コード")),
        entry(OrderField.QUANTITY, Column.named("個数")),
        entry(OrderField.GOODS, Column.named("明細区分(ID)", "明細区分(名称)")),
        entry(OrderField.STATUS, Column.named("対応状況(ID)", "対応状況(名称)")),
        entry(OrderField.TOTAL, Column.named("支払合計")),
        entry(OrderField.CUSTOMER, Column.named("会員ID")),
        entry(OrderField.NAME, Column.named("配送先_お名前(姓)")),
        entry(OrderField.STATE, Column.named("配送先_都道府県(名称)")),
        entry(OrderField.CITY, Column.named("配送先_住所1")),
        entry(OrderField.LINE1, Column.named("配送先_住所2")),
        entry(OrderField.LINE2, Column.named("配送先_会社名")),
        entry(OrderField.POSTAL_CODE, Column.named("配送先_郵便番号")),
        entry(OrderField.PHONE, Column.named("配送先_TEL")));
  }

  @Override
  public List<OrderField> required() {
    return List.of(
        OrderField.ORDER_ID,
        OrderField.SKU,
        OrderField.QUANTITY,
        OrderField.GOODS,
        OrderField.TOTAL,
        OrderField.STATUS);
  }

  @Override
  public String status(Sheet sheet, Row row) {
    String status = row.text(sheet.column(OrderField.STATUS));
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
    return row.id(row.has(sheet.column(OrderField.SKU)) ? sheet.column(OrderField.SKU) : ITEM_NAME);
  }

  @Override
  public boolean goods(Sheet sheet, Row row) {
    Column kind = sheet.column(OrderField.GOODS);
    return Character.isDigit(row.text(kind).charAt(0))
        ? row.wholeNumber(kind) == 1
        : row.text(kind).equals("商品");
  }

  @Override
  public String usualCurrency() {
    return "JPY";
  }

  @Override
  public void amend(Sheet sheet, Row row, Map<OrderField, String> facts) {
    facts.putIfAbsent(OrderField.COUNTRY, "JP");
    row.optionalText(GIVEN_NAME)
        .ifPresent(
            given -> facts.merge(OrderField.NAME, given, (family, own) -> family + " " + own));
  }

  @Override
  public List<Column> otherColumns() {
    return List.of(GIVEN_NAME);
  }

  @Override
  public boolean isFamiliar(String words) {
    return FAMILIAR.matcher(words).matches();
  }
}
