@import dev.roundtrip.api.questions.Usage
@import dev.roundtrip.console.words.Words
@param Words words
@param String name
@param Usage usage
@param String cost
@param String saving
<tr>
  <th scope="row" class="name whole">${name}</th>
  <td class="number" data-label="${words.say("cost.questions")}">${words.number(usage.questions())}</td>
  <td class="number" data-label="${words.say("cost.calls")}">${words.number(usage.calls())}</td>
  <td class="number" data-label="${words.say("cost.reused")}">${words.number(usage.shared() + usage.cache())}</td>
  <td class="number" data-label="${words.say("cost.fallback")}">${words.number(usage.fallback())}</td>
  <td class="number" data-label="${words.say("cost.errors")}">${words.number(usage.errors())}</td>
  <td class="number" data-label="${words.say("cost.cost")}"><strong>${cost}</strong></td>
  <td class="number" data-label="${words.say("cost.saving")}">${saving}</td>
</tr>
