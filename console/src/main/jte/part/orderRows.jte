@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.words.Words
@import java.util.List
@param Words words
@param List<OrderView> orders
<table class="rows">
  <thead><tr><th>${words.say("order")}</th><th>${words.say("status")}</th><th>${words.say("orders.why")}</th><th class="number">${words.say("amount")}</th><th class="number">${words.say("order.placed")}</th></tr></thead>
  <tbody>
  @for(var order : orders)
    <tr>
      <td class="name"><a href="${OrderPage.link(order.orderId())}">${order.orderId()}</a></td>
      <td>@template.part.status(words, order)</td>
      <td class="prose">${Explanation.inShort(words, order)}</td>
      <td class="number">${words.money(order.amount(), order.currency())}</td>
      <td class="number muted">@template.part.time(words, order.placedAt())</td>
    </tr>
  @endfor
  </tbody>
</table>
