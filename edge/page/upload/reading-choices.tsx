import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ReadOptions } from "../../../shared/tables/answer-table.ts";
import { shortened } from "../../../shared/tables/messages.ts";
import { ChoiceField, type Choices, FileButton, LineField, Tick } from "../common/fields.tsx";
import { useAction } from "../common/hooks.ts";
import { Failure } from "../common/parts.tsx";
import { typedNumber } from "../common/wording.ts";
import type { DraftOptions } from "./kept-files.ts";
import type { Attempt } from "./read-draft.ts";
import { tableFileOf } from "./table-file.ts";

export const COLUMN_LABELS: ReadonlyMap<string, string> = new Map([
  ["answer", "Student's answer"],
  ["student", "Student"],
  ["question", "Question"],
  ["question_id", "Question number"],
  ["reference", "Model answer"],
  ["key_points", "Key points"],
  ["score", "Your mark"],
  ["max_score", "Top mark"],
  ["step", "Step"],
]);

const ENCODINGS: Choices = [
  ["", "Automatic"],
  ["utf-8", "Unicode (UTF-8)"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["macintosh", "Older Mac"],
  ["shift_jis", "Japanese"],
  ["gbk", "Simplified Chinese"],
];

const PLATFORM_SCORES: Choices = [
  ["", "Do not use them"],
  ["nonzero", "Use those above 0 as my marks"],
  ["all", "Use all as my marks"],
];

const AUTOMATIC = "automatic";

interface Props {
  attempt: Attempt;
  options: DraftOptions;
  /** The quiz that the file joins has them. */
  hasModelAnswers?: boolean;
  onChange(change: DraftOptions): void;
}

export function ReadingChoices(props: Props): VNode | null {
  const { attempt, options, onChange } = props;
  const { table, fault, sheets, isText } = attempt;
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (fault) setOpen(true);
  }, [fault]);
  const [scale, setScale] = useState(String(options.maxScore ?? ""));
  const changeScale = (text: string): void => {
    setScale(text);
    onChange({ maxScore: typedNumber(text) || undefined });
  };
  const isWide = Boolean(table?.answerColumns.length);
  if (attempt.header.length === 0 && !isText) return null;
  return (
    <>
      {(!table || options.hasQuestionColumns) && (
        <Tick
          checked={Boolean(options.hasQuestionColumns)}
          onChange={(hasQuestionColumns) => onChange({ hasQuestionColumns, columns: undefined })}
        >
          Each question has a column of its own, and each student a row
        </Tick>
      )}
      {!props.hasModelAnswers && (!table || table.withoutReference.length > 0 || options.questions) && (
        <QuestionFile {...props} />
      )}
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Change how it is read</summary>
        <div class="fields">
          {(!isWide || options.columns) && <ColumnChoices {...props} />}
          {((isWide && table?.reading.layout !== "student-rows") || options.platformScores) && (
            <ChoiceField
              label="The platform's own scores"
              choices={PLATFORM_SCORES}
              value={options.platformScores ?? ""}
              onChange={(choice) =>
                onChange({ platformScores: (choice || undefined) as ReadOptions["platformScores"] })
              }
            />
          )}
          <LineField
            label="Out of, where the file does not say"
            inputMode="decimal"
            placeholder="5"
            value={scale}
            onChange={changeScale}
          />
          {sheets.length > 1 && (
            <ChoiceField
              label="Sheet"
              choices={[["", "Automatic"], ...sheets.map((name) => [name, name] as const)]}
              value={options.sheet ?? ""}
              onChange={(sheet) => onChange({ sheet: sheet || undefined, columns: undefined })}
            />
          )}
          {isText && (
            <ChoiceField
              label="Alphabet, if letters look wrong"
              choices={ENCODINGS}
              value={options.encoding ?? ""}
              onChange={(encoding) => onChange({ encoding: encoding || undefined })}
            />
          )}
        </div>
      </details>
    </>
  );
}

function ColumnChoices({ attempt: { header, table }, options: { columns = {} }, onChange }: Props): VNode {
  // A column is named by its header where that is unique, since the header also tells the reader which row it is in.
  const headers = header.map((text, i) => {
    const isUnique = text.trim() && header.indexOf(text) === header.lastIndexOf(text);
    return isUnique
      ? ([text, shortened(text)] as const)
      : ([`#${i + 1}`, `${shortened(text)} (column ${i + 1})`] as const);
  });
  const fields = [...COLUMN_LABELS].map(([name, label]) => {
    const { [name]: chosen, ...others } = columns;
    const found = chosen === undefined ? table?.reading.columns.find((column) => column.name === name) : undefined;
    const choices: Choices = [
      [AUTOMATIC, found ? `Automatic: ${shortened(found.header)}` : "Automatic"],
      ...(name === "answer" ? [] : [["=", "No such column"] as const]),
      ...headers.map(([value, text]) => [`=${value}`, text] as const),
    ];
    const change = (choice: string): void =>
      onChange({ columns: choice === AUTOMATIC ? others : { ...others, [name]: choice.slice(1) } });
    return (
      <ChoiceField
        key={name}
        label={label}
        choices={choices}
        value={chosen === undefined ? AUTOMATIC : `=${chosen}`}
        onChange={change}
      />
    );
  });
  return <>{fields}</>;
}

function QuestionFile({ options: { questions }, onChange }: Props): VNode {
  const adding = useAction(async (file: File) => onChange({ questions: await tableFileOf(file) }));
  return (
    <>
      <div class="row">
        <FileButton
          label={questions ? "Change the file of model answers" : "Add a file of model answers"}
          onFile={adding.run}
        />
        <small class="quiet">
          {questions ? `Using ${questions.name}` : "A spreadsheet, GIFT or Moodle XML. Or type them in."}
        </small>
        {questions && (
          <button type="button" class="link" onClick={() => onChange({ questions: undefined })}>
            Remove it
          </button>
        )}
      </div>
      <Failure error={adding.error} />
    </>
  );
}
