package dev.roundtrip.examples.storefront;

import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.LineItem;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.ShippingAddress;
import dev.roundtrip.api.payments.PaymentApi.OpenPayment;
import io.vertx.ext.web.handler.HttpException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** From the checkout form to a paid order. An order's address holds the id of its cart. */
record OrderPages(Checkout checkout, PaymentForm form, boolean takesReturns) {
  private static final Logger LOG = LoggerFactory.getLogger(OrderPages.class);
  private static final String ADDRESS = "shippingAddress.";
  private static final List<String> NOTICES =
      List.of("unchanged", "nothingChosen", "returnRefused");
  private static final int CONFLICT = 409;
  private static final long MAX_YEN_AT_KONBINI = 300_000;

  void checkoutForm(Visit visit) {
    if (visit.cart().units() == 0) {
      visit.goTo("/shop/cart");
    } else {
      visit.show("checkout", checkoutForm(visit, visit.cart(), ""));
    }
  }

  /** Orders the cart that the form showed, at the shop's prices. */
  void place(Visit visit) {
    Cart cart =
        Cart.parse(visit.field("cart"))
            .filter(sent -> sent.units() > 0)
            .orElseThrow(() -> new HttpException(400));
    String orderId = visit.buyer.orderIdFor(cart.id());
    String next = pathOf(cart.id());
    try {
      checkout.place(orderId, cart, address(visit), visit.field("method").equals("konbini"));
    } catch (RefusedException e) {
      String field = e.field().orElse("");
      if (field.startsWith(ADDRESS)) {
        visit.show(400, "checkout", checkoutForm(visit, cart, field.substring(ADDRESS.length())));
        return;
      }
      if (e.status() != CONFLICT || checkout.find(orderId).isEmpty()) {
        throw e;
      }
      next += "?unchanged=1"; // The buyer went back, changed the form and sent it again.
    }
    visit.ordered(cart);
    visit.goTo(next);
  }

  void status(Visit visit) {
    OrderView order = orderOf(visit);
    AfterTheSale after = new AfterTheSale(order, visit.words);
    Map<String, Object> page = describe(visit, order);
    page.put("parcels", after.parcels());
    page.put("returns", after.returns());
    page.put("takesReturns", takesReturns);
    page.put("returnable", after.returnable());
    page.put("mayReturn", takesReturns && !after.returnable().isEmpty());
    page.put("number", order.changes().size() + 1);
    page.put(
        "notices",
        NOTICES.stream().filter(key -> !visit.field(key).isEmpty()).map(visit.words::say).toList());
    visit.show("order", page);
  }

  /** An open page asks for this now and then, to learn that it is out of date. */
  void news(Visit visit) {
    visit.send("text/plain", OrderNews.of(orderOf(visit)).text());
  }

  void pay(Visit visit) {
    OrderView order = orderOf(visit);
    String path = pathOf(visit.field("cartId"));
    OpenPayment payment;
    try {
      payment = checkout.paymentOf(order.orderId());
    } catch (RefusedException e) {
      if (e.status() != CONFLICT && e.status() != 404) {
        throw e;
      }
      visit.goTo(path); // There is nothing to pay, and the order's page says why.
      return;
    }
    String returnUrl = visit.absolute(path + "/return");
    if (form instanceof PaymentForm.Sandbox sandbox) {
      visit.goTo(sandbox.pageFor(payment, returnUrl, visit.words.language()));
    } else if (form instanceof PaymentForm.Stripe stripe) {
      Map<String, Object> page = describe(visit, order);
      page.put("publishableKey", stripe.publishableKey());
      page.put("clientSecret", payment.clientSecret());
      page.put("returnUrl", returnUrl);
      visit.show("pay", page);
    }
  }

  /** The provider adds the client secret to this address, so it always redirects. */
  void returned(Visit visit) {
    try {
      checkout.buyerIsBack(orderIdOf(visit), visit.field("redirect_status").equals("succeeded"));
    } catch (RefusedException | UnreachableException e) {
      LOG.debug("Roundtrip will find the payment by itself: {}", e.getMessage());
    }
    visit.goTo(pathOf(visit.field("cartId")));
  }

  OrderView orderOf(Visit visit) {
    return checkout.find(orderIdOf(visit)).orElseThrow(() -> new HttpException(404));
  }

  private static String orderIdOf(Visit visit) {
    if (!visit.field("cartId").matches(Buyer.ID)) {
      throw new HttpException(404);
    }
    return visit.buyer.orderIdFor(visit.field("cartId"));
  }

  static String pathOf(String cartId) {
    return "/shop/orders/" + cartId;
  }

  private static ShippingAddress address(Visit visit) {
    return new ShippingAddress(
        visit.field("name"),
        visit.field("line1"),
        null,
        visit.field("city"),
        visit.field("state"),
        visit.field("postalCode"),
        "JP",
        null,
        null,
        null);
  }

  private static Map<String, Object> checkoutForm(Visit visit, Cart cart, String refusedField) {
    Map<String, Object> page = new HashMap<>(CartPages.describe(cart, visit.words));
    page.put("konbiniTakesIt", cart.total() <= MAX_YEN_AT_KONBINI);
    page.put("konbini", visit.field("method").equals("konbini"));
    page.put(
        "fields",
        Stream.of(
                Map.entry("name", "name"),
                Map.entry("postalCode", "postal-code"),
                Map.entry("state", "address-level1"),
                Map.entry("city", "address-level2"),
                Map.entry("line1", "address-line1"))
            .map(
                field ->
                    Map.of(
                        "field", field.getKey(),
                        "autocomplete", field.getValue(),
                        "label", visit.words.say(field.getKey()),
                        "typed", visit.field(field.getKey()),
                        "refused", field.getKey().equals(refusedField)))
            .toList());
    return page;
  }

  private static Map<String, Object> describe(Visit visit, OrderView order) {
    Words words = visit.words;
    OrderNews news = OrderNews.of(order);
    Map<String, Object> page = new HashMap<>();
    page.put("path", pathOf(visit.field("cartId")));
    page.put("orderId", order.orderId());
    page.put("news", news.text());
    page.put("headline", words.say(news.order()));
    page.put("money", words.say(news.money()).formatted(words.yen(news.refunded())));
    page.put(
        "payBy",
        Optional.ofNullable(order.payBy()).map(words::time).map(words.say("payBy")::formatted));
    page.put("waiting", news.order().equals("waiting"));
    page.put("gaveUp", order.status().ended() && !order.status().succeeded());
    page.put("lines", lines(order.lines(), words));
    page.put("total", words.yen(order.amount()));
    return page;
  }

  private static List<?> lines(List<LineItem> lines, Words words) {
    return lines.stream()
        .flatMap(
            line ->
                Stream.of(Item.values())
                    .filter(item -> item.sku.equals(line.sku()))
                    .map(item -> CartPages.describe(item, line.quantity(), words)))
        .toList();
  }
}
