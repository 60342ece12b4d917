package dev.roundtrip.qa;

import dev.roundtrip.api.questions.Price;
import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.qa.catalog.Policy;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Something to ask about in {@code dev} and {@code demo}. */
public final class SampleCatalog {
  /** The name of the sandbox's model. */
  public static final String MODEL = "sandbox";

  private static final List<Product> PRODUCTS =
      List.of(
          new Product(
              "ITEM-A",
              "マグカップ / Mug",
              """
              容量は350mlです。素材は磁器です。電子レンジと食洗機で使えます。ギフト包装は無料です。
              It holds 350 ml. It is made of porcelain. It is microwave and dishwasher safe. Gift wrapping is free.""",
              null),
          new Product(
              "ITEM-B",
              "急須 / Teapot",
              """
              容量は600mlです。素材は陶器です。食洗機では洗えません。ギフト包装は無料です。
              It holds 600 ml. It is made of stoneware. It is not dishwasher safe. Gift wrapping is free.""",
              null),
          new Product(
              "ITEM-C",
              "水筒 / Flask",
              """
              容量は500mlです。素材はステンレスです。保温は6時間です。ギフト包装はできません。
              It holds 500 ml. It is made of stainless steel. It keeps drinks hot for six hours. Gift wrapping is not offered.""",
              null));

  private static final List<QuickReply> QUICK_REPLIES =
      Stream.of(
              "在庫はありますか？",
              "容量はどのくらいですか？",
              "ギフト包装はできますか？",
              "Is it in stock?",
              "How much does it hold?")
          .map(question -> new QuickReply(question, null))
          .toList();

  /** A made-up price and rate, for the made-up model alone. */
  private static final Policy POLICY =
      new Policy(
          ZoneId.of("Asia/Tokyo"),
          "JPY",
          "",
          "申し訳ございません。ただいま自動回答を休止しています。ショップへお問い合わせください。",
          null,
          List.of(
              new Price(MODEL, "USD", new BigDecimal(4), new BigDecimal(2), new BigDecimal(16))),
          Map.of("JPY", new BigDecimal(150)));

  private SampleCatalog() {}

  /** Does nothing, and returns false, if the catalog has ever been written to. */
  public static boolean addTo(QaService qa, boolean sandboxModel) {
    return qa.seed(PRODUCTS, QUICK_REPLIES, sandboxModel ? POLICY : Policy.INITIAL);
  }

  /** Each product's stock has the SKU that is spelt like its id. */
  public static List<String> skus() {
    return PRODUCTS.stream().map(Product::productId).toList();
  }
}
