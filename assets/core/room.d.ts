// What server/channel.py tells a browser about its room.

interface RoomQuestion {
  key: string;
  public: any;
  isOpen: boolean;
  answered: number;
  // This browser's answer.
  own: any;
  result: any;
}

interface RoomNews {
  revision: number;
  isPresenter: boolean;
  // The counts are current only for the presenter.
  joined: number;
  shown: {
    table: string;
    place: { name: string; step: number; revealed: boolean; turn: number | null };
  } | null;
  // By kind.
  questions: Record<string, RoomQuestion | undefined>;
}
