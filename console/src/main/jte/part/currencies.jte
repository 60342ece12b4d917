@import dev.roundtrip.console.words.Words
@import java.util.List
@param Words words
@param List<String> codes
@param String chosen
@for(var code : codes)<option value="${code}" selected="${code.equals(chosen)}">${words.currency(code)}</option>@endfor
@if(!chosen.isEmpty() && !codes.contains(chosen))<option selected>${chosen}</option>@endif
