package dev.roundtrip.runtime.http;

/** Who may call a route. An operator may call them all. */
public enum Access {
  /** No token is needed. */
  PUBLIC,
  /** Placing an order. */
  ORDER,
  /** Reading one order or one SKU. */
  READ,
  /** Reading lists, status and metrics. */
  INSPECT,
  /** Listing orders. */
  FIND,
  /** Cancelling, refunding or changing an order, announcing a return, or recording a payment. */
  ASSIST,
  /** Packing, dispatching and counting. */
  HANDLE,
  /** Receiving a return. */
  RECEIVE,
  /** Fetching a label, which shows an address. */
  PRINT,
  /** Listing stock. */
  SURVEY,
  /** Changing orders, stock or steps. */
  OPERATE,
  /** Asking a question, and reading the quick replies. */
  ASK,
  /** Reading products and what answers cost. */
  REVIEW,
  /** Changing products, quick replies, prices or the budget. */
  EDIT,
  /** Sending the model any request. */
  CHAT;

  public boolean admits(Role role) {
    return role == Role.OPERATOR
        || switch (this) {
          case PUBLIC -> true;
          case ORDER -> role == Role.STOREFRONT;
          case READ ->
              role == Role.STOREFRONT
                  || role == Role.AUDITOR
                  || role == Role.SUPPORT
                  || role == Role.WAREHOUSE;
          case FIND -> role == Role.AUDITOR || role == Role.SUPPORT || role == Role.WAREHOUSE;
          case ASSIST -> role == Role.SUPPORT;
          case HANDLE -> role == Role.WAREHOUSE;
          case PRINT, RECEIVE -> role == Role.WAREHOUSE || role == Role.SUPPORT;
          case SURVEY -> role == Role.AUDITOR || role == Role.WAREHOUSE;
          case INSPECT -> role == Role.AUDITOR;
          case OPERATE -> false;
          case ASK -> role == Role.STOREFRONT || role == Role.EDITOR;
          case REVIEW -> role == Role.EDITOR || role == Role.AUDITOR;
          case EDIT -> role == Role.EDITOR;
          case CHAT -> role == Role.MODEL;
        };
  }
}
