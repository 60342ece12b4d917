@import dev.roundtrip.api.questions.Usage
@import dev.roundtrip.console.words.Words
@param Words words
@param String name
@param Usage usage
<tr>
  <th scope="row" class="name whole">${name}</th>
  <td class="number" data-label="${words.say("cost.questions")}">${words.number(usage.questions())}</td>
  <td class="number" data-label="${words.say("cost.calls")}">${words.number(usage.calls())}</td>
  <td class="number" data-label="${words.say("cost.reused")}">${words.number(usage.shared() + usage.cache())}</td>
  <td class="number" data-label="${words.say("cost.fallback")}">${words.number(usage.fallback())}</td>
  <td class="number" data-label="${words.say("cost.errors")}">${words.number(usage.errors())}</td>
  <td class="number" data-label="${words.say("cost.cost")}"><strong>${words.cost(usage.cost().amount(), usage.cost().currency())}</strong></td>
  <td class="number" data-label="${words.say("cost.saving")}">${words.cost(usage.cost().estimatedSaving(), usage.cost().currency())}</td>
</tr>
