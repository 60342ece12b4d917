@import dev.roundtrip.console.words.Tone
@param Tone tone
@param String text
<span class="badge ${tone.style()}">@template.part.icon(tone.style())${text}</span>
