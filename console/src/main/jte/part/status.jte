@import dev.roundtrip.api.orders.OrderView
@import dev.roundtrip.api.orders.OrderStatus
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.console.words.Words
@param Words words
@param OrderView order
@template.part.badge(Tone.ofStatus(order.status()), words.name("status", order.status().name()))
@if(order.cancelRefused())
  @template.part.badge(Tone.WARN, words.say("status.cancelRefused"))
@endif
@if(order.needsAttention())
  @template.part.badge(Tone.WARN, words.say("status.needsAttention"))
@elseif(!order.outstanding().isEmpty() && order.status() != OrderStatus.COMPENSATING)
  @template.part.badge(Tone.UNDO, words.say("status.outstanding"))
@elseif(order.awaiting() != null)
  @template.part.badge(Tone.QUIET, words.say("status.awaiting"))
@elseif(order.money().authorised() > 0)
  @template.part.badge(Tone.QUIET, words.say("balance.authorised"))
@elseif(order.money().due() > 0)
  @template.part.badge(Tone.QUIET, words.say("balance.due"))
@endif
