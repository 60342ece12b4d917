// Stripe's Payment Element. Card details go from the browser straight to Stripe.
const form = document.getElementById("payment");
const button = form.querySelector("button");
const declined = document.getElementById("declined");
const { key, secret, returnUrl } = form.dataset;

async function showForm() {
  const stripe = Stripe(key, { locale: document.documentElement.lang });
  const elements = stripe.elements({ clientSecret: secret });
  elements.create("payment").mount("#element");

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      // On success the browser leaves for returnUrl. After a decline the same payment stays open.
      const { error } = await stripe.confirmPayment({ elements, confirmParams: { return_url: returnUrl } });
      declined.textContent = error?.message ?? "";
    } finally {
      button.disabled = false;
      button.focus();
    }
  });
  button.disabled = false;

  // A buyer who comes back may have paid already, or may hold a konbini voucher.
  const { paymentIntent } = await stripe.retrievePaymentIntent(secret);
  const voucher = paymentIntent?.next_action?.konbini_display_details?.hosted_voucher_url;
  if (voucher) {
    Object.assign(document.getElementById("voucher"), { href: voucher, hidden: false });
  } else if (["succeeded", "requires_capture", "processing"].includes(paymentIntent?.status)) {
    location.replace(returnUrl);
  }
}

showForm().catch(() => (declined.textContent = declined.dataset.unavailable));
