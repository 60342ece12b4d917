@import dev.roundtrip.api.orders.Units
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.words.Words
@import java.util.List
@param Words words
@param List<Units> units
@if(!units.isEmpty())
  <ul class="units">
    @for(var line : units.stream().limit(OrderPage.MAX_LINES_SHOWN).toList())<li>${line.sku()}&nbsp;×&nbsp;${words.number(line.quantity())}</li>@endfor
    @if(units.size() > OrderPage.MAX_LINES_SHOWN)<li class="muted">${words.say("shown", OrderPage.MAX_LINES_SHOWN, units.size())}</li>@endif
  </ul>
@endif
