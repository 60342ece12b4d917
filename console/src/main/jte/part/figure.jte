@import dev.roundtrip.console.words.Words
@import java.util.regex.Pattern
@param String value
<%-- Amounts in several currencies get a line each. --%>
@if(value.contains(Words.PLUS))<span class="amounts">@for(var amount : value.split(Pattern.quote(Words.PLUS)))<span>${amount}</span> @endfor</span>@else${value}@endif
