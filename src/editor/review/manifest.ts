import { command, menuItem, type Contributions } from '../contributions.ts';

export const REVIEW_VIEW = 'kittyBoard.reviewing';
export const REVIEW_SCHEME = 'kitty-board-review';
export const COMMENTS = 'kittyBoard.comments';

const READY = 'isWorkspaceTrusted && kittyBoard.state == ready';
const CAN_LAND = 'isWorkspaceTrusted && kittyBoard.canLand';

const allows = (token: string): string => `kittyBoard.review =~ /\\b${token}\\b/`;
const inReview = (token: string): string => `view == ${REVIEW_VIEW} && ${allows(token)}`;
const onDiff = (token: string): string =>
  `activeEditor == multiDiffEditor && kittyBoard.showsReview && ${allows(token)}`;
const onComment = (kind: string): string =>
  `commentController == ${COMMENTS} && comment == ${kind}`;
const onWorkPackage = (key: string): string => `isWorkspaceTrusted && ${key} =~ /^workPackage/`;

/** These need what only their button or row can pass. */
const INTERNAL = [
  command('approveOpenReview', 'Approve', 'check'),
  command('rejectOpenReview', 'Request Changes…', 'request-changes'),
  command('narrowOpenReview', 'Show Changes Since My Last Review', 'history'),
  command('widenOpenReview', 'Show All Changes', 'git-compare'),
  command('closeOpenReview', 'Close Review', 'close'),
  command('addComment', 'Add Comment'),
  command('editComment', 'Edit Comment', 'edit'),
  command('saveComment', 'Save'),
  command('cancelCommentEdit', 'Cancel'),
  command('deleteComment', 'Delete Comment', 'trash'),
];

export const contributions: Contributions = {
  views: [
    {
      id: REVIEW_VIEW,
      name: 'Review',
      icon: '$(eye)',
      order: 30,
      when: 'kittyBoard.review',
      initialSize: 8,
    },
  ],
  commands: [
    command('openChanges', 'Open Changes', 'diff-multiple'),
    command('openNewChanges', 'Open Changes Since My Last Review', 'history'),
    command('acceptMission', 'Accept Mission', 'check-all'),
    command('mergeMission', 'Merge Mission', 'git-merge'),
    ...INTERNAL,
  ],
  resourceLabelFormatters: [
    {
      scheme: REVIEW_SCHEME,
      formatting: { label: '${path}', separator: '/', stripPathStartingSeparator: true },
    },
  ],
  menus: {
    commandPalette: [
      menuItem('openChanges', READY),
      menuItem('openNewChanges', READY),
      menuItem('acceptMission', CAN_LAND),
      menuItem('mergeMission', CAN_LAND),
      ...INTERNAL.map((entry) => ({ command: entry.command, when: 'false' })),
    ],
    'view/title': [
      menuItem('approveOpenReview', inReview('approve'), 'navigation@1'),
      menuItem('rejectOpenReview', inReview('requestChanges'), 'navigation@2'),
      menuItem('narrowOpenReview', inReview('repeated'), 'navigation@3'),
      menuItem('widenOpenReview', inReview('open'), 'navigation@4'),
      menuItem('closeOpenReview', inReview('open'), 'navigation@5'),
    ],
    'editor/title': [
      menuItem('approveOpenReview', onDiff('approve'), 'navigation@-3'),
      menuItem('rejectOpenReview', onDiff('requestChanges'), 'navigation@-2'),
      menuItem('narrowOpenReview', onDiff('repeated'), 'navigation@-1'),
    ],
    'view/item/context': [
      menuItem('openChanges', onWorkPackage('viewItem'), '0_open@1'),
      menuItem('deleteComment', 'viewItem == reviewComment', 'inline'),
      menuItem('acceptMission', `${CAN_LAND} && viewItem =~ /^mission/`, '7_land@1'),
      menuItem('mergeMission', `${CAN_LAND} && viewItem =~ /^mission/`, '7_land@2'),
    ],
    'webview/context': [menuItem('openChanges', onWorkPackage('kittyBoardItem'), '0_open@1')],
    'comments/commentThread/context': [
      menuItem('addComment', `commentController == ${COMMENTS}`, 'inline'),
    ],
    'comments/comment/title': [
      menuItem('editComment', onComment('draft'), 'inline@1'),
      menuItem('deleteComment', onComment('draft'), 'inline@2'),
    ],
    'comments/comment/context': [
      menuItem('saveComment', onComment('editing'), 'inline@1'),
      menuItem('cancelCommentEdit', onComment('editing'), 'inline@2'),
    ],
  },
};
