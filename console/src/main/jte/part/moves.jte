@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.Lanes
@import dev.roundtrip.console.words.Words
@import java.time.Duration
@param Words words
@param OrderView order
@param Lanes lanes
@param Lanes.Stretch stretch
<tbody class="${stretch.way()}">
<tr class="way"><th colspan="${lanes.names().size()}" scope="rowgroup"><span>${stretch.part() == null ? words.say("lanes." + stretch.way()) : Explanation.part(words, order, stretch.part())}</span></th></tr>
@for(var move : stretch.moves())
  !{var event = move.event();}
  <tr>
    @for(int lane = 0; lane < lanes.names().size(); lane++)
      <td class="${move.arrowIn(lane)}">@if(lane == move.to())
        <div class="event ${move.tone().style()}">
          <span class="lane">${words.name("step", event.step())}</span>
          <strong>@template.part.icon(move.tone().style())${words.name("event", move.name())}</strong>
          @if(event.amount() != null)<span class="sum">${words.money(event.amount(), order.currency())}</span>@endif
          <small>@template.part.time(words, event.time()) · +${words.span(Duration.between(order.placedAt(), event.time()))}</small>
          @if(move.reference() != null)<code>${move.reference()}</code>@endif
          @if(event.trouble() != null)<small>${words.code(event.trouble())}</small>@endif
          @if(event.by() != null)<small>${words.say("lanes.by", event.by())}</small>@endif
          @if(!move.note().isEmpty())<q>${move.note()}</q>@endif
        </div>
      @endif</td>
    @endfor
  </tr>
@endfor
</tbody>
