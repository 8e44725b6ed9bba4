import type { Answer } from "../../../shared/api/answers.ts";
import type { Question } from "../../../shared/api/questions.ts";
import { markBook } from "../service/outbox.ts";
import { answersTo, questionsOf } from "../service/requests.ts";
import { hasStatus, service } from "../service/session.ts";
import { drawnFrom, fetchSpotCheck } from "./draws.ts";
import { needsReview } from "./queue.ts";

/** About this many answers are fetched before they are asked for. */
const ANSWERS_AHEAD = 5000;

export interface Listing {
  question: Question;
  answers: Answer[];
}

export interface Opening extends Listing {
  /** The quiz's questions, this one among them. */
  siblings: Question[];
}

/** The latest of the quiz that is being marked, so that marking can go on to its next question offline. */
const listings = new Map<string, Listing>();
let siblings: Question[] = [];

export async function fetchListing(question: Question): Promise<Listing> {
  const listing = { question, answers: await answersTo(question.id) };
  listings.set(question.id, listing);
  return listing;
}

export async function openQuestion(id: string): Promise<Opening> {
  try {
    const question = await service().getQuestion(id);
    const listing = await fetchListing(question);
    siblings = question.quiz ? await questionsOf(question.quiz) : [question];
    if (question.quiz) await fetchSpotCheck(question.quiz);
    for (const other of listings.keys()) if (!siblings.some((each) => each.id === other)) listings.delete(other);
    fetchAhead(following(id)).catch(() => {});
    return { ...listing, siblings };
  } catch (error) {
    const listing = listings.get(id);
    if (!listing || !hasStatus(error, 0)) throw error;
    return { ...listing, siblings };
  }
}

/** The next question that has answers to review, counting the marks that are not sent yet. */
export function nextToReview(id: string): Question | undefined {
  return following(id).find((question) => {
    const drawn = new Set(drawnFrom(question).map(({ textKey }) => textKey));
    const isDue = (answer: Answer): boolean =>
      needsReview(answer) || (answer.mark === null && drawn.has(answer.textKey));
    return listings.get(question.id)?.answers.some((answer) => isDue(markBook.shown(answer))) ?? hasWork(question);
  });
}

function hasWork(question: Question): boolean {
  return question.counts.pending > 0 || drawnFrom(question).length > 0;
}

function following(id: string): Question[] {
  const place = siblings.findIndex((each) => each.id === id);
  return place < 0 ? [] : [...siblings.slice(place + 1), ...siblings.slice(0, place)];
}

async function fetchAhead(questions: readonly Question[]): Promise<void> {
  for (const question of questions)
    if (JSON.stringify(listings.get(question.id)?.question) !== JSON.stringify(question)) listings.delete(question.id);
  let room = ANSWERS_AHEAD;
  for (const question of questions.filter(hasWork)) {
    if (!listings.has(question.id)) await fetchListing(question);
    room -= question.counts.answers;
    if (room <= 0) return;
  }
}
