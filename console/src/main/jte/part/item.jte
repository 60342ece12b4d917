@import gg.jte.Content
@param Content title
@param Content facts
@param Content actions
<li><div><h3>${title}</h3>${facts}</div><div class="actions">${actions}</div></li>
