// What a hold asks of a supervisor.

const isPayout = ({ kind }) => kind === "large_payout";

/** Best first. A void would lift a payout's hold too, but a win is no reason for one. */
export const remedies = (hold) => hold.rulings.filter((name) => !(isPayout(hold) && name === "void"));

/** A confirmed share, whose amount the floor is about to give. */
export const clearsItself = (hold) => remedies(hold).length === 0;

/** The holds that wait for a person. */
export const needingRulings = (holds) => holds.filter((hold) => !clearsItself(hold));
