-- A finished draw as schema 1 stores it. Every later version must open it, so never edit it.
PRAGMA user_version = 1;
INSERT INTO draws VALUES (
    1, X'ce0d8d877a98b9acb2c55523807c7e30', '12345678', zeroblob(32), 1798200000, '忘年会 2026', 7, 'classic', 15,
    '[{"count":1,"label":"自転車"},{"count":3,"label":"Mug"}]', 'done'
);
INSERT INTO seats VALUES
    (1, 0, 'Aoi', X'c771330cb33b4e5a1c71bc08eed9a3f716e96a4994f9a485197184359d70a49c', 0, 1, X'025ff87c44df8a13d4f398ee4b5c1a9533d918086edd77d866e61127e26b524a'),
    (1, 1, '髙橋 蓮', X'08547fee326eb52b99dedb5186586ad12068bdbe88a7e39a9d22156853647af5', 0, 3, X'cdb54088754e64f4f5ee8c7298e6e5b7e1cd7be8a7d83351265c28ea0879d955'),
    (1, 2, 'Zoë', X'6e67b6f282a0e00a05e51f02347f9e08626dddf60747b581e2109c8699dbd275', 0, 3, X'b1515fff42969a5033288e16ebe80fa95c24c1ae7d510557ed4d19b885dc0a68'),
    (1, 3, '=1+1', X'eb3da12d292f077afcd0a68cfa5a85b35308f6d7bc2f9b3d0d30782e213bbe56', 0, 0, X'6f29a9f1ced66b447f45b096d3801b73c446ab8c82e261237776c6557c4e4248'),
    (1, 4, '<b>Kim</b>', X'399c1a1bbdb3dd4ad75a5a3949d510fcda6e01a2898c67fcec80bc2ccf392546', 0, NULL, NULL),
    (1, 5, '👩‍🚀', X'8b4829ff6053dc5ce5caad87bca6d78ec5864420ad2cec2f575dd01f139bc9b0', 0, NULL, NULL),
    (1, 6, 'Removed', X'0000000000000000000000000000000000000000000000000000000000000000', 1, NULL, NULL);
