// Which screen and which dialog the page shows.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import fileMessages from "#locales/library";
import messages from "#locales/review";
import studyMessages from "#locales/study";
import { getContentKey } from "../../features/studies/record";
import { findChapter, updateChapter } from "../../features/studies/studies.section";
import { isBlank, toRecord } from "../../features/studies/tree";
import { legalMoves } from "../../platform/core/rules";
import { pageLink } from "../../platform/links";
import { Button } from "../../ui/controls/button";
import { Dialog } from "../../ui/controls/dialog";
import { GameList } from "./library/game-list";
import { ReviewAll, type ReviewList } from "./library/review-all";
import { useLibrary } from "./library/use-library";
import { Opener } from "./opener";
import { Explorer } from "./openings/explorer";
import { PlayOn } from "./play-on";
import { Drill } from "./repertoire/drill";
import { Retry } from "./review/retry";
import { useReview } from "./review/use-review";
import { SetUp } from "./set-up";
import { Share } from "./share";
import { createBlankState, openChapter } from "./state/open";
import { getShownNode, type StudyController, type StudyState } from "./state/state";
import { useStudy } from "./state/use-study";
import { AddToStudyDialog } from "./studies/add-to-study";
import { getCurrentStudy } from "./studies/current-study";
import { Guess } from "./studies/guess";
import {
  describeStudyError,
  type Fetched,
  getPublishedId,
  openPublishedChapter,
  usePublished,
} from "./studies/published";
import { StudyBar } from "./studies/study-bar";
import { StudyDialog } from "./studies/study-dialog";
import { StudyView } from "./study-view";

type DialogName = "open" | "play-on" | "study" | "share";

function StudyLoading({ error, retry }: Fetched): JSX.Element {
  return (
    <div class="column stack">
      <h1>{studyMessages().title}</h1>
      {error ? (
        <>
          <p class="notice bad" role="alert">
            {describeStudyError(error)}
          </p>
          <div class="row">
            <Button kind="primary" onClick={retry}>
              {messages().onceMore}
            </Button>
            <Button href={pageLink("/study")}>{studyMessages().yours}</Button>
          </div>
        </>
      ) : (
        <progress aria-label={fileMessages().reading} />
      )}
    </div>
  );
}

/** A game that is opened while an empty chapter is on the board becomes that chapter. */
function fillEmptyChapter({ document, tree }: StudyState, opened: StudyState): StudyState {
  const chapter = document.kind === "chapter" ? findChapter(document.id) : undefined;
  const isEmpty = chapter && isBlank(tree) && chapter.game.items.length === 0;
  if (!isEmpty || opened.document.kind === "chapter" || isBlank(opened.tree)) return opened;
  return { ...openChapter(updateChapter(chapter, toRecord(opened.tree))), warning: opened.warning };
}

export function StudyPage(): JSX.Element {
  const store = useStudy();
  const { studyState } = store;
  const { tree, screen } = studyState;
  const t = messages();
  const [dialog, setDialog] = useState<DialogName>();
  const onClose = () => setDialog(undefined);
  const [reviewList, setReviewList] = useState<ReviewList>();
  const closeAll = () => {
    setReviewList(undefined);
    onClose();
    files.setListOpen(false);
  };
  const control: StudyController = {
    ...store,
    open(next) {
      closeAll();
      store.open(next);
    },
    enter(next) {
      closeAll();
      store.enter(next);
    },
  };
  const onOpen = (opened: StudyState) => control.open(fillEmptyChapter(studyState, opened));
  const files = useLibrary(tree.rules, onOpen);
  const review = useReview(
    studyState,
    screen ? screen.name === "retry" : studyState.tab === "review",
  );
  const published = usePublished();
  const study = getCurrentStudy(studyState, published.study);
  useEffect(() => {
    addEventListener("popstate", closeAll);
    return () => removeEventListener("popstate", closeAll);
  }, []);
  useLayoutEffect(() => {
    // The tab's history may hold the game as it was before its author updated it.
    if (!published.study) return;
    const index = Math.min(studyState.publishedIndex ?? 0, published.study.games.length - 1);
    const [shown, latest] = [studyState.document.source?.game, published.study.games[index]];
    if (!latest || (shown && getContentKey(shown) === getContentKey(latest))) return;
    store.replace(openPublishedChapter(published.study, index));
  }, [published.study]);
  if (getPublishedId() && !published.study) return <StudyLoading {...published} />;

  const { fen } = getShownNode(studyState);
  const tools = (
    <div class="tools">
      <Button kind="tool" icon="upload" onClick={() => setDialog("open")}>
        {t.open}
      </Button>
      {(files.library?.games.length ?? 0) > 1 && (
        <Button kind="tool" icon="list" onClick={() => files.setListOpen(true)}>
          {t.list}
        </Button>
      )}
      <Button
        kind="tool"
        icon="edit"
        onClick={() => control.enter({ name: "set-up", rules: tree.rules, fen })}
      >
        {t.setUp}
      </Button>
      <Button
        kind="tool"
        icon="start"
        disabled={legalMoves(tree.rules, fen).length === 0}
        onClick={() => setDialog("play-on")}
      >
        {t.playOn}
      </Button>
      <Button kind="tool" icon="folder" onClick={() => setDialog("study")}>
        {study ? studyMessages().title : studyMessages().addTo}
      </Button>
      <Button kind="tool" icon="share" onClick={() => setDialog("share")}>
        {t.share}
      </Button>
    </div>
  );
  const onNewStudy = () => {
    if (study) control.open(createBlankState(tree.rules));
    setDialog("study");
  };
  const opener = (
    <Opener
      {...files}
      rules={tree.rules}
      onOpen={onOpen}
      onNewStudy={onNewStudy}
      onReviewAll={setReviewList}
    />
  );

  let shown = (
    <StudyView
      {...control}
      {...{ review, tools }}
      studyBar={study && <StudyBar {...control} study={study} onMenu={() => setDialog("study")} />}
      explorer={<Explorer {...control} onList={(id) => files.showStoredFile(id, true)} />}
      opener={
        <section class="card start" aria-labelledby="start-title">
          <h2 id="start-title">{t.startTitle}</h2>
          <p class="muted">{t.startText}</p>
          {opener}
        </section>
      }
    />
  );
  if (screen?.name === "set-up") shown = <SetUp {...control} screen={screen} />;
  if (screen?.name === "guess") shown = <Guess {...control} screen={screen} />;
  if (screen?.name === "drill") shown = <Drill {...control} screen={screen} />;
  // After a reload the verdicts must first be found again.
  if (screen?.name === "retry" && review.summary) shown = <Retry {...control} screen={screen} />;
  return (
    <div class="study-page">
      {shown}
      {dialog === "open" && (
        <Dialog title={fileMessages().openTitle} onClose={onClose}>
          {opener}
        </Dialog>
      )}
      {dialog === "play-on" && <PlayOn studyState={studyState} onClose={onClose} />}
      {dialog === "study" &&
        (study ? (
          <StudyDialog {...control} {...{ study, onClose }} />
        ) : (
          <AddToStudyDialog {...control} onClose={onClose} />
        ))}
      {dialog === "share" && <Share studyState={studyState} onClose={onClose} />}
      {files.isListOpen && files.library && (
        <GameList
          {...files}
          library={files.library}
          studyState={studyState}
          onOpen={onOpen}
          onReviewAll={setReviewList}
        />
      )}
      {reviewList && (
        <ReviewAll {...reviewList} onOpen={onOpen} onClose={() => setReviewList(undefined)} />
      )}
    </div>
  );
}
