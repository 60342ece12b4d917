@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.console.words.Words
@param Words words
@param OrderView order
<dl class="pairs" id="money">
  <div><dt>${words.say("amount")}</dt><dd>${words.money(order.amount(), order.currency())}</dd></div>
  <div><dt>${words.say("order.payment")}</dt><dd>${words.name("payment", order.mode().spelling())}</dd></div>
  @for(var part : order.money().parts().entrySet())
    <div id="${part.getKey()}"><dt>${words.name("balance", part.getKey())}</dt><dd>${words.money(part.getValue(), order.currency())}</dd></div>
  @endfor
</dl>
