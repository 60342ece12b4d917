package dev.roundtrip.importer.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.api.orders.NewOrder;
import dev.roundtrip.api.orders.PaymentTerms;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.importer.orders.OrderFile.Skipped;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.tables.ColumnChoices;
import dev.roundtrip.tables.ReadOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderFileTest {
  @TempDir Path folder;

  private record Read(String layout, List<Order> orders, List<Skipped> skipped) {}

  @Test
  void anInvoicesRowsAreGatheredAndItsExactSumIsRoundedOnce() throws IOException {
    Read read =
        read(
            """
            InvoiceNo,StockCode,Description,Quantity,UnitPrice,CustomerID,Country
            100,MUG,"Mug, blue",3,0.335,17850.0,Unspecified
            C101,MUG,Mug,-1,1.15,,EIRE
            102,MUG,damaged,-4,0,,France
            103,B,Bad debt,1,-11.06,,France
            100,POST,Postage,1,1.155,17850.0,Unspecified
            """,
            inCurrency("gbp"));

    assertThat(read.orders())
        .singleElement()
        .satisfies(
            order -> {
              assertThat(order.amount()).isEqualTo(216);
              assertThat(order.customer()).isEqualTo("17850");
              assertThat(order.lines())
                  .containsExactly(Line.of("MUG", 3), new Line("POST", 1, false));
            });
    assertThat(read.skipped())
        .containsExactly(
            new Skipped("C101", "it is a cancellation"),
            new Skipped("102", "line 4 has quantity -4: a return or a write-off, not a sale"),
            new Skipped("103", "line 5 has a negative price"));
  }

  @Test
  void shopifysOwnTotalIsChargedUnlessTheOrderIsPaidRefundedCancelledOrShipped()
      throws IOException {
    Read read =
        read(
            """
            Name,Financial Status,Fulfillment Status,Cancelled at,Currency,Total,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,Lineitem requires shipping,Payment Method,Shipping Name,Shipping Address1,Shipping City,Shipping Zip,Shipping Country,Shipping
            #1,pending,unfulfilled,,USD,31.50,2,Mug,10.00,MUG,true,Bank Deposit,A Buyer,1 Main St,Boston,'02110,US,6.50
            #1,,,,,,1,Gift card,5.00,,false,,,,,,,
            #2,paid,,,USD,10,1,Mug,10,MUG,true,,,,,,,
            #2,,,,,,1,Mug,10,MUG,true,,,,,,,
            #3,partially_refunded,,,USD,10,1,Mug,10,MUG,true,,,,,,,
            #4,pending,,2024-05-01 10:00:00 +0900,USD,10,1,Mug,10,MUG,true,,,,,,,
            #5,pending,fulfilled,,USD,10,1,Mug,10,MUG,true,,,,,,,
            """);

    assertThat(read.orders())
        .containsExactly(
            new Order(
                "#1",
                List.of(Line.of("MUG", 2), new Line("Gift card", 1, false)),
                3150,
                "USD",
                "main",
                "pm_card_visa",
                null,
                new Order.Address(
                    "A Buyer", "1 Main St", null, "Boston", null, "02110", "US", null),
                null));
    assertThat(read.skipped())
        .extracting(skipped -> skipped.reason().replace("the file marks it as ", ""))
        .containsExactly("paid", "partially_refunded", "cancelled", "fulfilled");
  }

  @Test
  void ecCubesExportInItsOwnEncodingGivesYen() throws IOException {
    Path file = folder.resolve("order.csv");
    Files.writeString(
        file,
        """
        注文番号,送料,支払合計,対応状況(ID),入金日,商品名,商品コード,価格,個数,明細区分(ID),配送先_お名前(姓),配送先_お名前(名),配送先_郵便番号,配送先_都道府県(名称),配送先_住所1,配送先_住所2,送料
        1,800,"5,700",1,,湯のみ①,YUNOMI,2500,2,1,髙橋,試験,600001,北海道,札幌市,北1-1,800
        1,800,"5,700",1,,送料,,800,1,2,髙橋,試験,600001,北海道,札幌市,北1-1,800
        1,800,"5,700",1,,値引き,,-600,1,4,,,,,,,
        2,0,2750,6,,湯のみ①,YUNOMI,2500,1,1,,,,,,,
        3,0,2750,4,2024/05/01 10:00,湯のみ①,YUNOMI,2500,1,1,,,,,,,
        """,
        Charset.forName("windows-31j"));

    Read read =
        read(
            file,
            false,
            new OrderFileFormat(
                new ReadOptions(Charset.forName("windows-31j"), null, null, null)
                    .choosing(ColumnChoices.parse("paymentMethod=注文番号", "")),
                null,
                Set.of()));

    assertThat(read.layout()).isEqualTo("EC-CUBE");
    assertThat(read.orders())
        .containsExactly(
            new Order(
                "1",
                List.of(Line.of("YUNOMI", 2), new Line("送料", 1, false), new Line("値引き", 1, false)),
                5700,
                "JPY",
                "main",
                "1",
                null,
                new Order.Address("髙橋 試験", "北1-1", null, "札幌市", "北海道", "0600001", "JP", null),
                null));
    assertThat(read.skipped())
        .extracting(Skipped::reason)
        .containsExactly("the file marks it as 入金済み", "the file marks it as paid");
  }

  @Test
  void anyOtherFileIsReadThroughAMappingAndItsMarksStillCount() throws IOException {
    Read read =
        read(
            """
            Beleg;Artikel;Menge;Preis;Payment status
            A;TASSE;1.000;2,50;open
            A;RABATT;1;-100,00;open
            B;PORTO;1;4,90;
            C;TASSE;1;2,50;bezahlt
            """,
            new OrderFileFormat(
                ReadOptions.DEFAULT.choosing(
                    ColumnChoices.parse(
                        "orderId=Beleg, sku=Artikel, quantity=Menge, unitPrice=Preis", "")),
                "EUR",
                Set.of("PORTO", "RABATT")));

    assertThat(read.orders()).extracting(Order::amount).containsExactly(240_000L, 490L);
    assertThat(read.orders().get(1).shippingAddress()).isNull();
    assertThat(read.skipped()).containsExactly(new Skipped("C", "the file marks it as bezahlt"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A,MUG,1,5,,JPY/B,MUG,x,5,,JPY    | line 3: quantity "x" is not a number
          A,MUG,1.5,5,,JPY                 | is not a whole number
          A,MUG,10000001,5,,JPY            | is over 10,000,000
          A,MUG,1,5,,                      | line 2: order A has no currency
          A,MUG,1,5,,YEN                   | is not an ISO 4217 code
          A,MUG,1,,,JPY                    | there is no unitPrice
          A,MUG,1,,5.5,JPY                 | more decimals than JPY has
          A,MUG,1,,5,JPY/A,CUP,1,,6,JPY    | line 3: order A has another total on line 2
          A,MUG,9999999,999999999,,JPY     | comes to over
          ..,MUG,1,5,,JPY                  | line 2: orderId must not
          """)
  void oneUnsoundOrderRefusesTheFile(String rows, String message) {
    assertThatThrownBy(
            () -> read("orderId,sku,quantity,unitPrice,total,currency\n" + rows.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void addressesThatDifferOnlyInTheirSpacesAreOneAndOthersAreSkipped() throws IOException {
    Read read =
        read(
            """
            orderId,sku,quantity,total,line1
            1.0,MUG,1,5,1 High St
            1,CUP,1,5,1\u00A0High  St
            2,MUG,1,5,1 High St
            2,CUP,1,5,2 High St
            """,
            inCurrency("GBP"));

    assertThat(read.orders()).singleElement().satisfies(it -> assertThat(it.lines()).hasSize(2));
    assertThat(read.skipped())
        .containsExactly(new Skipped("2", "lines 4 and 5 go to different addresses (line1)"));
  }

  @Test
  void nothingIsMadeUpForRealProviders() throws IOException {
    Path file = write("orderId,sku,quantity,total,currency,token\nA,MUG,1,5,JPY,pm_1");
    OrderFileFormat mapped = choosing("paymentMethod=token", "");
    assertThatThrownBy(() -> read(file, false, inCurrency(null)))
        .hasMessageContaining("has no paymentMethod");
    assertThatThrownBy(() -> read(file, false, mapped)).hasMessageContaining("has no name");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "status|paid|",
        "status,paidAt|open,Nov-02-26|",
        "paid|YES|",
        "paid|2026/11/2|",
        "入金状況,発送状況|入金済み,未発送|",
        "amountPaid|1000|",
        "status,balance,refunded|paid,0.00,0|",
        "status||the file does not say that it is paid",
        "status|open|the file does not say that it is paid",
        "status,paid|pending,yes|the file marks it as pending",
        "status,paymentStatus|paid,open|the file marks it as open",
        "status,paid|paid,no|the file marks it as unpaid",
        "status,paidAt|partially_paid,2026-11-02|the file marks it as partially_paid",
        "status|authorized|the file marks it as authorized",
        "paid|400|the file marks it as paid: 400",
        "paidAt|0000-00-00|the file marks it as unpaid",
        "paidAt|not yet|the file marks it as not yet",
        "status,amountPaid|paid,400|the file shows 400 paid of 1000",
        "status,Outstanding Balance|paid,600|the file marks it as not paid in full",
        "status,Refunded Amount|paid,100|the file marks it as refunded",
        "status,Cancelled at|paid,2026-11-02|the file marks it as cancelled",
        "Paid On Date,Shipped On Date|Nov-02-26,Nov-03-26|the file marks it as shipped",
        "status,Fulfillment Status|paid,partial|the file marks it as partial"
      })
  void onlyAnOrderShownAsWhollyPaidAndUnshippedIsPlacedAsPaid(
      String header, String marks, String reason) throws IOException {
    Read read =
        read(
            "orderId,sku,quantity,unitPrice,%s\nA,MUG,2,500,%s\n"
                .formatted(header, marks == null ? "" : marks),
            inCurrency("JPY").ofPaidOrders());

    assertThat(read.skipped())
        .isEqualTo(reason == null ? List.of() : List.of(new Skipped("A", reason)));
    assertThat(read.orders()).hasSize(reason == null ? 1 : 0);
  }

  @Test
  void aPaidOrderKeepsItsReferenceAndNoPaymentMethod() throws IOException {
    Read read =
        read(
            """
            Name,Financial Status,Total,Lineitem quantity,Lineitem sku,Payment Reference,Payment Token
            #1,paid,900,1,MUG,c123.1,pm_card_visa
            #1,,,1,POT,,
            #2,paid,500,1,MUG,,
            """,
            inCurrency("JPY").ofPaidOrders());

    assertThat(read.orders())
        .map(OrderRequest::of)
        .allMatch(request -> request.paymentMethod() == null)
        .extracting(NewOrder::payment)
        .containsExactly(PaymentTerms.paidUnder("c123.1"), PaymentTerms.paidUnder("imported"));
  }

  @Test
  void aFileThatCannotSayWhatIsPaidIsRefused() {
    assertThatThrownBy(
            () ->
                read(
                    "orderId,sku,quantity,unitPrice\nA,MUG,1,500\n",
                    inCurrency("JPY").ofPaidOrders()))
        .hasMessageContainingAll("does not say which orders are paid", "--column paid=HEADER");
  }

  @Test
  void aMarketplacesPaidOrdersAreSkippedAndItsWholeAddressIsRead() throws IOException {
    Read read =
        read(
            """
            Order Number,Ship To Name,Ship To Address 1,Ship To Address 2,Ship To City,Ship To Zip,Ship To Country,Custom Label,Quantity,Sold For,Total Price,Paid On Date,Tracking Number
            1,Di Test,5 Elm St,,Reno,89501,USA,JUG,1,$8.00,$11.00,Jan-05-27,T1
            2,Ed Test,6 Elm St,Flat 2,Boston,2110,United States,JUG,1,$8.00,$11.00,,
            """,
            choosing("sku=Custom Label, total=Total Price", ""));

    assertThat(read.orders()).extracting(Order::amount).containsExactly(1100L);
    assertThat(read.orders().get(0).shippingAddress())
        .isEqualTo(
            new Order.Address(
                "Ed Test", "6 Elm St", "Flat 2", "Boston", null, "02110", "US", null));
  }

  @ParameterizedTest
  @CsvSource({
    "Payment received,yes",
    "Dispatched on,2027-01-05",
    "Return reason,broken",
    "Recipient Apt,4",
    "お届け先住所2,101号室",
    "Qty refunded,1",
    "Coupon value,5",
    "Delivery fee,4",
    "Service charge,4",
    "Seller Collected Tax,2",
    "Credit note amount,3",
    "送料,500",
    "Rabatt,3"
  })
  void anUnreadColumnThatMayMatterStopsTheImportUntilItIsIgnored(String header, String cell)
      throws IOException {
    String text = "orderId,sku,quantity,unitPrice,Colour,%s\nA,MUG,1,9,red,%s\n";

    assertThatThrownBy(() -> read(text.formatted(header, cell), choosing("", "")))
        .hasMessageContainingAll("\"" + header + "\" is not read", "--ignore-column")
        .hasMessageNotContaining("Colour");
    assertThat(read(text.formatted(header, cell), choosing("", header)).orders()).hasSize(1);
    assertThat(read(text.formatted(header, "0"), choosing("", "")).orders()).hasSize(1);
  }

  @Test
  void postageTaxAndDiscountCountOnceTheyAreMapped() throws IOException {
    String text =
        "orderId,sku,quantity,price,Discount Amount,Postage,VAT\nA,MUG,3,10,6,5,2\nA,CUP,1,4,6,,\n";

    assertThatThrownBy(() -> read(text, choosing("", ""))).hasMessageContaining("3 faults");
    assertThat(
            read(text, choosing("discount=Discount Amount, shipping=Postage, tax=VAT", ""))
                .orders())
        .extracting(Order::amount)
        .containsExactly(3500L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          total,shipping,tax,discount | A,MUG,2,10,22,5,1,4             | 2200
          total,shipping,tax          | A,MUG,2,10,25,5,3               | 2500
          total,shipping              | A,MUG,2,10,26,3/A,CUP,1,0,26,3  | 2600
          total,lineTotal             | A,MUG,2,10,18,18                | 1800
          total                       | A,MUG,2,10,27                   | total of 27, but its other figures come to 20
          total                       | A,MUG,2,10,2000                 | total of 2000, but
          total                       | A,MUG,2,10,22/A,CUP,1,20,22     | total of 22, but its other figures come to 40
          total,lineTotal             | A,MUG,2,,2000,20                | --ignore-column 'unitPrice,lineTotal'
          total,shipping              | A,MUG,2,10,20,Express           | 2000
          amount                      | A,MUG,2,10,20                   | 2000
          total,shipping,discount     | A,MUG,2,10,52,5,0               | total of 52, but its other figures come to 25
          total                       | A,MUG,2,10,20/A,CUP,1,20,20     | which is each line's
          Item Total                  | A,MUG,2,10,15                   | Item Total is 15, but
          subtotal                    | A,MUG,2,10,15                   | subtotal is 15, but
          """)
  void aFilesOwnFiguresMustAgree(String headers, String rows, String result) throws IOException {
    String text = "orderId,sku,quantity,unitPrice," + headers + "\n" + rows.replace('/', '\n');
    if (result.matches("\\d+")) {
      assertThat(read(text, choosing("", "")).orders())
          .extracting(Order::amount)
          .containsExactly(Long.valueOf(result));
    } else {
      assertThatThrownBy(() -> read(text, choosing("", ""))).hasMessageContaining(result);
    }
  }

  @Test
  void aTotalThatThePricesDoNotExplainIsChargedOnceTheUserHasSaidWhy() throws IOException {
    String text = "orderId,sku,quantity,Price,total,Porto\nA,MUG,2,10,27,7\n";

    assertThatThrownBy(() -> read(text, choosing("", "")))
        .hasMessageContainingAll("--column FIELD=HEADER", "--ignore-column 'Price'");
    for (OrderFileFormat said : List.of(choosing("shipping=Porto", ""), choosing("", "Price"))) {
      assertThat(read(text, said).orders()).extracting(Order::amount).containsExactly(2700L);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'quantity,Amount',unitPrice=Amount,2000",
    "'Amount,price',quantity=Amount,2000",
    "'quantity,Total',unitPrice=Total,2000",
    "'quantity,Price',total=Price,1000"
  })
  void aColumnThatWasGivenToOneFigureIsNotAlsoAnothersByItsName(
      String headers, String choice, long amount) throws IOException {
    assertThat(read("orderId,sku," + headers + "\nA,MUG,2,10\n", choosing(choice, "")).orders())
        .extracting(Order::amount)
        .containsExactly(amount);
  }

  @Test
  void anOrderThatIsFulfilledOrOnlyPartlyDueIsNotCharged() throws IOException {
    assertThat(
            read(
                    "orderId,sku,quantity,total,Fulfillment Status,Balance\nA,MUG,1,9,fulfilled,\nB,MUG,1,9,,4\n",
                    choosing("", ""))
                .skipped())
        .extracting(Skipped::reason)
        .containsExactly("the file marks it as fulfilled", "the file shows 4 due of 9");
  }

  @Test
  void theFaultsOfRowsAndOfOrdersAreListedTogether() throws IOException {
    Path file =
        write("orderId,sku,quantity,unitPrice,line1,country\nA,MUG,x,y,,\nB,MUG,1,5,1 Elm St,US\n");

    assertThatThrownBy(() -> read(file, false, choosing("", "")))
        .hasMessageContainingAll(
            "6 faults",
            "quantity \"x\"",
            "unitPrice \"y\"",
            "no paymentMethod",
            "no name",
            "no city",
            "no postalCode");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Hong Kong|HK",
        "香港|HK",
        "Macau|MO",
        "U.S.A.|US",
        "アメリカ|US",
        "England|GB",
        "South Korea|KR",
        "Korea, Republic of|KR",
        "The Netherlands|NL",
        "Deutschland|DE",
        "Czech Republic|CZ",
        "Cote d'Ivoire|CI",
        "Trinidad and Tobago|TT",
        "Saint Lucia|LC",
        "United Kingdom (UK)|GB",
        "AND|AD",
        "台湾|TW",
        "Virgin Islands (US)|VI",
        "China (TW)|",
        "Congo|",
        "Mars|"
      })
  void countriesGoByTheNamesThatPeopleUse(String name, String code) {
    assertThat(CountryNames.codeOf(name).orElse(null)).isEqualTo(code);
  }

  private static OrderFileFormat choosing(String headers, String ignored) {
    return new OrderFileFormat(
        ReadOptions.DEFAULT.choosing(ColumnChoices.parse(headers, ignored)), "USD", Set.of());
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("orders.csv"), text);
  }

  private static OrderFileFormat inCurrency(String currency) {
    return new OrderFileFormat(ReadOptions.DEFAULT, currency, Set.of());
  }

  private Read read(String text) throws IOException {
    return read(text, inCurrency(null));
  }

  private Read read(String text, OrderFileFormat format) throws IOException {
    return read(write(text), true, format);
  }

  private static Read read(Path path, boolean sandbox, OrderFileFormat format) {
    try (OrderFile file = OrderFile.read(path, format, sandbox)) {
      return new Read(
          file.layout(), file.saleIds().stream().map(file::order).toList(), file.skipped());
    }
  }
}
