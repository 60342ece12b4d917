@import dev.roundtrip.console.words.Words
@param Words words
@param long onHand
@param long confirming
@param long confirmed
@param String availableNote = "stock.available.note"
<dl class="tiles">
  @template.part.tile(words.say("stock.onHand"), words.number(onHand), words.say("stock.onHand.note"))
  @template.part.tile(words.say("stock.confirming"), words.number(confirming), words.say("stock.confirming.note"))
  @template.part.tile(words.say("stock.confirmed"), words.number(confirmed), words.say("stock.confirmed.note"))
  @template.part.tile(words.say("stock.available"), words.number(Math.max(0, onHand - confirming - confirmed)), words.say(availableNote))
</dl>
