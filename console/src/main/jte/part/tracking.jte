@import dev.roundtrip.api.orders.ParcelView
@import dev.roundtrip.console.words.Words
@param Words words
@param ParcelView parcel
<span class="tracking">
  @if(parcel.carrier() != null)<span>${parcel.carrier()}</span>@endif
  @if(parcel.trackingUrl() != null && parcel.trackingUrl().matches("https?://.+"))
    <a href="${parcel.trackingUrl()}" rel="noreferrer"><code>${parcel.trackingCode()}</code></a>
  @elseif(parcel.trackingCode() != null)
    <code>${parcel.trackingCode()}</code>
  @endif
  @if(parcel.scan() != null)<span>${words.name("scan", parcel.scan())}</span>@endif
  @if(parcel.code() != null)<span>${words.code(parcel.code())}</span>@endif
</span>
