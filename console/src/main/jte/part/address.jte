@import dev.roundtrip.console.orders.ActionForm
@import dev.roundtrip.console.web.Visit
@import java.util.Set
@param Visit visit
@param boolean required
<div class="pair">
  @for(var name : ActionForm.ADDRESS_FIELDS)
    @template.part.field(visit = visit, name = name, key = "address." + name, required = required && Set.of("name", "line1", "city", "country").contains(name))
  @endfor
</div>
