@import dev.roundtrip.console.words.Words
@import java.time.Instant
@param Words words
@param Instant time
<time datetime="${time.toString()}">${words.time(time)}</time>
