@import dev.roundtrip.console.remote.Orders
@import dev.roundtrip.console.words.Tone
@import dev.roundtrip.console.words.Words
@param Words words
@param Orders.View order
@template.part.badge(Tone.ofStatus(order.status()), words.name("status", order.status()))
@if(order.needsAttention())
  @template.part.badge(Tone.WARN, words.say("status.needsAttention"))
@elseif(!order.outstanding().isEmpty() && !order.is("COMPENSATING"))
  @template.part.badge(Tone.UNDO, words.say("status.outstanding"))
@endif
