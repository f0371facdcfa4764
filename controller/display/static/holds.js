// What a hold asks of a supervisor.

const isPayout = ({ kind }) => ["large_payout", "reportable_win", "wrong_payout"].includes(kind);

/** The dealer can lift it, by putting the spot right. */
export const isWrongPayout = ({ kind }) => kind === "wrong_payout";

/** Best first. A void would lift a payout's hold too, but a payout is no reason for one. */
export const remedies = (hold) => hold.rulings.filter((name) => !(isPayout(hold) && name === "void"));

/** A confirmed share, whose amount the floor is about to give. */
export const clearsItself = (hold) => remedies(hold).length === 0;

/** The holds that wait for a person. */
export const needingRulings = (holds) => holds.filter((hold) => !clearsItself(hold));
