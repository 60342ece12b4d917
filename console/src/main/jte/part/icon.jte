@param String name
<svg class="icon" aria-hidden="true"><use href="/console/assets/icons.svg#${name}"></use></svg>
