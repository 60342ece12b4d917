@import dev.roundtrip.console.orders.ActionForm
@import dev.roundtrip.console.orders.ActionPage
@import dev.roundtrip.console.orders.Explanation
@import dev.roundtrip.console.orders.OrderAction
@import dev.roundtrip.console.orders.OrderAction.Field
@import dev.roundtrip.console.orders.OrderPage
@import dev.roundtrip.console.web.Notice
@import dev.roundtrip.console.web.Section
@import dev.roundtrip.console.web.Visit
@import dev.roundtrip.console.words.Tone
@param Visit visit
@param ActionPage page
!{var words = visit.words();}
!{var offer = page.offer();}
!{var order = offer.order();}
!{var action = offer.action();}
!{var key = "order." + action.key();}
!{var title = words.say("order.action", words.say(key).replace("…", ""), order.orderId());}
!{var back = ActionPage.backFrom(visit, offer);}
@template.layout(visit = visit, section = Section.ORDERS, title = title, content = @`
<a class="back" href="${back}">${words.say("goBack")}</a>
<header class="head"><h1>${title}</h1></header>
@if(page.stale() || !offer.possible())
  <section class="card">
    @template.part.empty(visit, offer.possible() ? "order.stale" : "order.impossible", "warn")
    <p class="more"><a class="button" href="${OrderPage.link(order.orderId())}">${words.say("order.look")}</a></p>
  </section>
@else
  <form class="card form" id="${action.key()}" method="post" action="${action.path()}">
    @template.part.guard(visit)
    <input type="hidden" name="id" value="${order.orderId()}">
    <input type="hidden" name="subject" value="${offer.subject()}">
    <input type="hidden" name="part" value="${page.part()}">
    <input type="hidden" name="revision" value="${page.revision()}">
    <input type="hidden" name="back" value="${back}">
    @if(page.amount().isPresent())<input type="hidden" name="told" value="${page.amount().getAsLong()}">@endif
    <p class="consequence" id="consequence">${page.consequence(words)}</p>
    @template.part.money(words, order)
    @for(var stuck : offer.stuck())
      <p><strong>${Explanation.subject(words, order, stuck)}</strong><br>${Explanation.outstanding(words, stuck)}</p>
    @endfor
    @if(offer.parcel().isPresent())
      <p><strong>${words.say("part.PARCEL", offer.subject())}</strong> @template.part.tracking(words, offer.parcel().get())</p>
    @endif
    @if(action.asks(Field.REVISION) && action != OrderAction.VOID && order.revision() > 1)
      @template.part.notice(visit, Notice.of(Tone.WARN, words.say("order.revised")))
    @endif

    !{var units = offer.units();}
    @if(!units.isEmpty())
      !{var typedLines = visit.carried().all("line");}
      !{var typedQuantities = visit.carried().all("quantity");}
      <table class="picker">
        <thead><tr><th>SKU</th><th class="number">${words.say("order.quantity")}</th>@if(action.asks(Field.UNITS))<th class="number">${words.say(key + ".units")}</th>@endif</tr></thead>
        <tbody>
        @for(var line : units)
          <tr>
            <td>${line.sku()} @if(line.warehouse() != null && !line.warehouse().equals(order.warehouse()))<small class="muted">${line.warehouse()}</small>@endif</td>
            <td class="number">${words.number(line.quantity())}</td>
            @if(action.asks(Field.UNITS))
              <td class="number"><input type="hidden" name="line" value="${ActionForm.nameOf(line)}"><input name="quantity" value="${page.quantityOf(line, typedLines, typedQuantities)}" inputmode="numeric" placeholder="0" autocomplete="off" aria-label="${line.sku()}: ${words.say(key + ".units")}"></td>
            @endif
          </tr>
        @endfor
        </tbody>
      </table>
    @endif
    @if(action.asks(Field.AMOUNT))
      <label class="field"><span>${words.say("order.amount", order.currency())}</span>
        <input name="amount" value="${visit.typed("amount", page.usualAmount())}" inputmode="decimal" autocomplete="off" required>
        <small>${words.say("order.amount.most", words.money(offer.most(visit), order.currency()))}</small>
      </label>
    @endif
    @if(action.asks(Field.REASON))@template.part.area(visit, "reason", "order.reason", "", 2, 1000)@endif
    @if(action.asks(Field.REFERENCE))@template.part.field(visit = visit, name = "reference", key = key + ".reference", max = 128, required = true)@endif
    @if(action.asks(Field.NOTE))@template.part.area(visit, "note", "order.note", "", 3, 1000)@endif
    @if(action.asks(Field.ADDRESS))@template.part.address(visit, true)@endif
    @if(action.asks(Field.RETURN_LABEL))
      <label class="option"><input type="checkbox" name="label" value="yes" checked="${!visit.typed("label", "").isEmpty()}"><span>${words.say("order.return.label")}</span></label>
      <details open="${order.erased() || new ActionForm(visit.carried()).anyOf(ActionForm.ADDRESS_FIELDS)}"><summary>${words.say("order.return.address")}</summary>@template.part.address(visit, false)</details>
    @endif
    @if(action.asks(Field.BOUGHT_LABEL))
      <details open="${new ActionForm(visit.carried()).anyOf(ActionForm.SIZE_FIELDS) || !visit.typed("service", "").isEmpty()}"><summary>${words.say("label.bought")}</summary>
        <div class="pair">
          @for(var name : ActionForm.SIZE_FIELDS)@template.part.field(visit = visit, name = name, key = "label." + name, mode = "numeric")@endfor
          @template.part.field(visit = visit, name = "service", key = "label.service")
        </div>
      </details>
    @endif
    @if(action.asks(Field.OWN_LABEL) && !order.unpacked().isEmpty())
      <fieldset>
        <legend>${words.say(key + ".own")}</legend>
        <div class="pair">
          @template.part.field(visit = visit, name = "carrier", key = "label.carrier", max = 64)
          @template.part.field(visit = visit, name = "trackingCode", key = "reference.trackingCode", max = 128)
        </div>
      </fieldset>
    @endif
    <div class="actions">
      <button class="${action == OrderAction.CANCEL ? "danger" : "primary"}">${words.say(page.amount().isPresent() ? key + ".yes" : "order.continue")}</button>
      <a class="button" href="${OrderPage.link(order.orderId())}">${words.say("order.look")}</a>
    </div>
  </form>
@endif
`)
